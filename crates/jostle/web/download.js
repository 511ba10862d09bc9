// Fetching the game's module. It is stored gzipped, so it is small from a host that compresses nothing.

/**
 * @param {string} url
 * @param {(bytes: number) => void} onprogress is told how much has arrived so far
 */
export async function download(url, onprogress) {
  const response = await fetch(url);
  if (!response.ok || !response.body) throw new Error(`${response.status} ${response.statusText}`);
  const reader = response.body.getReader();
  const parts = [];
  let arrived = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    parts.push(part.value);
    arrived += part.value.length;
    onprogress(arrived);
  }
  return new Blob(parts);
}

/** @param {Blob} gzip */
export async function unpack(gzip) {
  const unpacked = new Response(gzip.stream().pipeThrough(new DecompressionStream("gzip")));
  try {
    return await unpacked.arrayBuffer();
  } catch {
    // The browser's own message speaks of a failed fetch, which would mislead.
    throw new Error("it is cut off, damaged, or another file than the one that `jostle web` wrote");
  }
}
