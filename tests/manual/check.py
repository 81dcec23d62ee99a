"""Compiles or runs the manual's fenced blocks of one language."""
import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from blocks import HOSTS, ROOT, Failure, all_blocks, fill, hosts, without_host


def run(subject, *command, **environment):
    done = subprocess.run([str(word) for word in command], env={**os.environ, **environment},
                          text=True, capture_output=True, stdin=subprocess.DEVNULL)
    if done.returncode != 0:
        raise Failure(f"{subject}:\n{done.stdout}{done.stderr}")
    return done.stdout


def compile_hosts(options, language, *flags):
    for host in hosts(language):
        # A block's includes go to the top, and its errors name its place in the manual.
        include = re.compile(r"^#include .*", re.M)
        text, used = fill(host, lambda b: f'#line {b.line} "{b.page}"\n{include.sub("", b.text)}')
        top = [line for block in used for line in include.findall(block.text)]
        Path(host.name).write_text("\n".join([*top, text]))
        folders = [f"-I{folder}" for folder in options.includes.split(";") if folder]
        run(host.name, options.compiler, *flags, "-fsyntax-only", "-Werror", *folders, host.name)


def check_cpp(options):
    compile_hosts(options, "cpp", "-std=c++20")


def check_c(options):
    compile_hosts(options, "c", "-xc", "-std=c99", "-pedantic-errors")


def check_toml(options):
    """Each is played, and a driver compiles its shaders."""
    shutil.copy(ROOT / "effects/explosion.toml", ".")
    effects = {host.name: fill(host)[0] for host in hosts("toml")}
    effects |= {f"{b.page.stem}-{b.line}.toml": b.text for b in without_host("toml")}
    virga = options.build / "bin/virga"
    for name, text in effects.items():
        Path(name).write_text(text)
        rows = run(name, virga, "dump", name, "--time", "0.5,3.2").count("\n") - 1
        if rows == 0 and re.search('type = "(particles|liquid|effect)"', text):
            raise Failure(f"{name} has no particles")
    run("GLSL", virga, "check", *(name for name, text in effects.items() if "[material" in text))


def check_lua(options):
    shutil.copy(ROOT / "examples/love/torch.toml", ".")
    shutil.copy(ROOT / "tests/hosts/love/conf.lua", ".")
    for host in hosts("lua"):
        Path("main.lua").write_text(fill(host)[0])
        run(host.name, "xvfb-run", "-a", "love", ".", LUA_PATH=f"{options.build}/lua/?.lua",
            LUA_CPATH=f"{options.build}/lua/?.so")


def check_js(options):
    """By their types, against the package's sources."""
    web = ROOT / "web"
    for host in hosts("js"):
        Path(host.stem + ".mts").write_text(fill(host)[0])
    Path("node_modules").symlink_to(web / "node_modules")
    paths = {"virga": [f"{web}/src/index.ts"], "virga/*": [f"{web}/src/*.ts"]}
    Path("tsconfig.json").write_text(json.dumps({
        "extends": f"{web}/tsconfig.json",
        "compilerOptions": {"paths": paths, "strictNullChecks": False, "noUncheckedIndexedAccess": False,
                            "noUnusedLocals": False},
        "include": ["*.mts", f"{web}/src/*.d.ts"]}))
    run("JavaScript", web / "node_modules/.bin/tsc")


def check_html(options):
    """Scripts must be files of the package, and other tags its element."""
    files = json.dumps(json.loads((ROOT / "web/package.json").read_text())["exports"])
    element = (ROOT / "web/src/element.ts").read_text()
    for block in all_blocks("html"):
        for tag, attributes in re.findall(r"<([\w-]+)([^>]*)>", block.text):
            if tag == "script":
                known = attributes.strip().replace('src="node_modules/virga', '".') in files
            else:
                names = [tag, *re.findall(r"([\w-]+)(?:=\S+)?", attributes)]
                known = all(f'"{name}"' in element for name in names)
            if not known:
                raise Failure(f"{block}: the package has no <{tag}{attributes}>")


def check_cmake(options):
    run("installing", "cmake", "--install", options.build, "--prefix", "prefix")
    Path("game.cpp").touch()
    for block in all_blocks("cmake"):
        Path("CMakeLists.txt").write_text(
            "cmake_minimum_required(VERSION 3.25)\nproject(game CXX)\nadd_executable(game game.cpp)\n" +
            re.sub("<[^>]*>", "unused", block.text))
        run(block, "cmake", "-G", "Ninja", "-B", "out", f"-DCMAKE_PREFIX_PATH={Path.cwd()}/prefix",
            f"-DCMAKE_CXX_COMPILER={options.compiler}", f"-DFETCHCONTENT_SOURCE_DIR_VIRGA={ROOT}")


def check_sh(options):
    """In a folder like the source tree, with the stand-ins of hosts/shell for what takes long."""
    shutil.copytree(HOSTS / "shell", ".", dirs_exist_ok=True)
    Path("effects").symlink_to(ROOT / "effects")
    Path("Media").mkdir()
    Path("build/bin").mkdir(parents=True)
    Path("build/bin/virga").symlink_to("../../tool")
    Path("build/cmake_install.cmake").symlink_to(options.build / "cmake_install.cmake")
    for tests in options.build.glob("bin/*_tests"):
        Path("build/bin", tests.name).symlink_to(tests)
    for name in "show.toml", "fire.toml":
        shutil.copy(ROOT / "effects/fountain.toml", name)
    for name in "Galaxy.plist", "sparks.plist":
        shutil.copy("sparkle.plist", name)
    here = Path.cwd()
    for block in all_blocks("sh"):
        libraries = ":".join(str(folder) for folder in here.glob("virga/**/pkgconfig"))
        run(block, "bash", "-e", "-o", "pipefail", "-c", block.text, HOME=str(here),
            PATH=f"{here}/build/bin:{os.environ['PATH']}", PKG_CONFIG_PATH=libraries,
            VIRGA_ROOT=str(ROOT), VIRGA_TOOL=f"{options.build}/bin/virga", GTEST_LIST_TESTS="1")


STANDALONE = {"toml": check_toml, "html": check_html, "cmake": check_cmake, "sh": check_sh}
HOSTED = {"cpp": check_cpp, "c": check_c, "lua": check_lua, "js": check_js}


def check_coverage(options):
    bare = [block for language in HOSTED for block in without_host(language)]
    unknown = [block for block in all_blocks() if block.language not in STANDALONE | HOSTED]
    problems = [f"{block}: no file in {HOSTS} has a place for it" for block in bare]
    problems += [f"{block}: nothing checks the language '{block.language}'" for block in unknown]
    if problems:
        raise Failure("\n".join(problems))


def main():
    checks = STANDALONE | HOSTED | {"coverage": check_coverage}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", choices=checks)
    parser.add_argument("--build", type=lambda path: Path(path).resolve(), default=ROOT / "build")
    parser.add_argument("--compiler", default="c++")
    parser.add_argument("--includes", default="", help="folders, with ; between them")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        try:
            checks[options.language](options)
        except Failure as failure:
            sys.exit(str(failure))


if __name__ == "__main__":
    main()
