//! The packages for JavaScript and Python: building them, and checking them as a user installs them.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::tools::{
    Result, Tool, cargo, cross_cargo, empty_folder, jostle, root, scratch_folder, target_folder,
    tool,
};

fn output() -> PathBuf {
    target_folder().join("bindings")
}

fn js() -> PathBuf {
    root().join("bindings/js")
}

fn python() -> PathBuf {
    root().join("bindings/python")
}

/// Writes the npm tarball, the wheel and the source package.
pub(crate) fn build() -> Result {
    empty_folder(output())?;
    pack_js()?;
    let tools = Venv::tools()?;
    tools.install().arg("maturin>=1.9.4,<2").run()?;
    // With `--sdist`, the wheel is built from the source package, which shows that to be whole.
    tools.module(&python(), "maturin build --release --sdist --out").arg(output()).run()?;
    println!("the packages are in {}", output().display());
    Ok(())
}

/// The script `prepare` builds the package for an install from the checkout. npm would warn of it in
/// the tarball, so that is packed from a copy with no scripts.
fn pack_js() -> Result {
    npm(&js(), "ci --ignore-scripts --no-audit --no-fund").run()?;
    npm(&js(), "run prepare").run()?;
    let copy = scratch_folder("npm")?;
    let parts = ["dist", "package.json", "README.md", "LICENSE-APACHE", "LICENSE-MIT"];
    tool("cp", "-r").args(parts.map(|name| js().join(name))).arg(&copy).run()?;
    npm(&copy, "pkg delete scripts devDependencies").run()?;
    npm(&copy, "pack --silent --pack-destination").arg(output()).run()
}

pub(crate) fn check() -> Result {
    build()?;
    let tools = Venv::tools()?;
    let requirements = ["-r", "requirements-test.txt", "-r", "bench/requirements.txt"];
    tools.install().current_dir(python()).args(requirements).run()?;
    tools.install().arg("--force-reinstall").arg(package(".whl")?).run()?;
    npm(&js().join("bench"), "ci --no-audit --no-fund").run()?;
    lint(&tools)?;
    test_js()?;
    test_python(&tools)?;
    try_benchmark(Path::new("node"), js().join("bench/main.js"))?;
    try_benchmark(&tools.0.join("python"), python().join("bench/main.py"))
}

fn lint(tools: &Venv) -> Result {
    let wasm = cross_cargo("clippy --locked --target wasm32-unknown-unknown -- -D warnings")?;
    let native = || cargo("clippy --locked -- -D warnings");
    let common = root().join("bindings/common");
    for (folder, mut clippy) in
        [(common, native()), (js().join("wasm"), wasm), (python(), native())]
    {
        cargo("fmt --check").current_dir(&folder).run()?;
        clippy.current_dir(folder).env("CARGO_TARGET_DIR", target_folder()).run()?;
    }
    npm(&js(), "run lint").run()?;
    npm(&js(), "run types").run()?;
    for check in ["ruff check", "ruff format --check", "mypy"] {
        tools.module(&python(), check).run()?;
    }
    tools.module(&output(), "mypy.stubtest jostle_collide").run()
}

fn test_js() -> Result {
    let folder = tempfile::tempdir()?;
    let project = folder.path();
    tool("cp", "-r").args(["test", "example"].map(|name| js().join(name))).arg(project).run()?;
    fs::write(project.join("package.json"), r#"{"type": "module"}"#)?;
    // The tests' own tools are linked from the checkout, which has their locked versions.
    let tools =
        ["esbuild", "phaser", "playwright-core"].map(|it| js().join("node_modules").join(it));
    let mut install = npm(project, "install --ignore-scripts --no-audit --no-fund");
    install.arg(package(".tgz")?).args(tools).run()?;
    let tests = files(&project.join("test"), ".test.js")?;
    let mut node = tool("node", "--test --test-reporter=dot");
    away_from_checkout(node.current_dir(project).args(tests))
}

fn test_python(tools: &Venv) -> Result {
    let folder = tempfile::tempdir()?;
    let parts = ["tests", "example"].map(|name| python().join(name));
    tool("cp", "-r").args(parts).arg(folder.path()).run()?;
    away_from_checkout(&mut tools.module(folder.path(), "pytest --quiet tests"))
}

/// Runs tests that compare a package with the scenes and the `jostle` command of this checkout.
fn away_from_checkout(tests: &mut Command) -> Result {
    tests.env("JOSTLE_CHECKOUT", root()).env("JOSTLE", jostle("")?.get_program()).run()
}

/// Runs a benchmark at a small size. It fails if the package's results differ from Rust's.
fn try_benchmark(interpreter: &Path, script: PathBuf) -> Result {
    let mut bench = cargo("run --manifest-path bench/Cargo.toml --no-default-features --locked");
    bench.args(["--bin", "bindings", "--", "--quick", "--"]).arg(interpreter).arg(script).run()
}

fn package(ending: &str) -> Result<PathBuf> {
    Ok(files(&output(), ending)?.pop().ok_or(format!("the build wrote no {ending} file"))?)
}

fn files(folder: &Path, ending: &str) -> Result<Vec<PathBuf>> {
    let paths = fs::read_dir(folder)?.flatten().map(|entry| entry.path());
    Ok(paths.filter(|path| path.to_string_lossy().ends_with(ending)).collect())
}

fn npm(folder: &Path, args: &str) -> Command {
    let mut npm = tool("npm", args);
    npm.current_dir(folder).env("CARGO_TARGET_DIR", target_folder());
    npm
}

/// A virtual environment of Python's, by the folder of its programs.
struct Venv(PathBuf);

impl Venv {
    /// The one in the target folder, which is made at its first use.
    fn tools() -> Result<Self> {
        let folder = target_folder().join("venv");
        let programs = folder.join("bin");
        if !programs.exists() {
            tool("python3", "-m venv").arg(folder).run()?;
        }
        Ok(Self(programs))
    }

    fn module(&self, folder: &Path, args: &str) -> Command {
        let mut python = tool(self.0.join("python"), &format!("-m {args}"));
        python.current_dir(folder).env("CARGO_TARGET_DIR", target_folder());
        python.env("PYO3_PYTHON", self.0.join("python"));
        python
    }

    fn install(&self) -> Command {
        self.module(root(), "pip install --quiet --disable-pip-version-check")
    }
}
