// The tests also run away from the checkout, and then these variables lead back to it.

import { fileURLToPath } from "node:url";

export const CHECKOUT = process.env.JOSTLE_CHECKOUT ?? fileURLToPath(new URL("../../..", import.meta.url));
export const JOSTLE = process.env.JOSTLE ?? `${CHECKOUT}/target/debug/jostle`;
