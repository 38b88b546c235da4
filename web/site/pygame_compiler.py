"""Compile pygame-ce, with SDL and FreeType inside it, into a wheel for Pyodide."""

import base64
import hashlib
import os
import re
import shlex
import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from web.site.cache import report, run_tool
from web.site.pygame_sources import VERSION, debian_mirror, fetch_sources
from web.site.tools import program, search_path, toolchain

_EXCEPTIONS = ["-fwasm-exceptions", "-sSUPPORT_LONGJMP=wasm"]
_COMMON = ["-O2", "-g0", "-fPIC", "-sUSE_SDL=0", *_EXCEPTIONS]

_SDL_FOLDERS = """. atomic audio audio/dummy audio/disk cpuinfo dynapi events file haptic
    haptic/dummy joystick power render render/software render/opengles2 sensor sensor/dummy stdlib
    thread thread/generic timer timer/unix video video/dummy video/yuv2rgb loadso/dlopen locale
    misc [!m]*/emscripten misc/emscripten"""
_FREETYPE_FILES = """autofit/autofit truetype/truetype psnames/psnames sfnt/sfnt smooth/smooth
    raster/raster cache/ftcache gzip/ftgzip base/ftsystem base/ftinit base/ftdebug base/ftbase
    base/ftbbox base/ftglyph base/ftbitmap base/ftstroke base/ftsynth base/ftmm base/ftgasp"""
_FREETYPE_MODULES = """\
FT_USE_MODULE(FT_Module_Class, autofit_module_class)
FT_USE_MODULE(FT_Driver_ClassRec, tt_driver_class)
FT_USE_MODULE(FT_Module_Class, psnames_module_class)
FT_USE_MODULE(FT_Module_Class, sfnt_module_class)
FT_USE_MODULE(FT_Renderer_Class, ft_smooth_renderer_class)
FT_USE_MODULE(FT_Renderer_Class, ft_raster1_renderer_class)
"""

# Each part's files (patterns, without ".c") and flags. The slowest to compile comes first.
_PARTS = {
    "pygame/src_c": (
        "base bitmask rotozoom SDL_gfx/SDL_gfxPrimitives",
        """-DBUILD_STATIC=1 -DNO_SDL2 -DPG_MAJOR_VERSION=2 -DPG_MINOR_VERSION=5
        -DPG_PATCH_VERSION=6 -DPG_VERSION_TAG=".dev2" -Ipygame/src_c -Ipygame/src_c/include
        -Ipython -Ilibsdl2-ttf -Ilibsdl2-image -Ilibsdl2-mixer/include -Ifreetype/include""",
    ),
    "libsdl2-ttf": ("SDL_ttf", "-Ifreetype/include"),
    "freetype/src": (
        _FREETYPE_FILES,
        '-DFT2_BUILD_LIBRARY -DFT_CONFIG_MODULES_H="modules.h" -I. -Ifreetype/include',
    ),
    "libsdl2-image": (
        "IMG IMG_[!W]*",
        "-DLOAD_PNG -DLOAD_BMP -DLOAD_SVG -DUSE_STBIMAGE -DSDL_IMAGE_SAVE_JPG=0",
    ),
    "libsdl2-mixer/src": (
        "* codecs/*",
        """-DMUSIC_WAV -DMUSIC_OGG -DOGG_USE_STB -Ilibsdl2-mixer/include -Ilibsdl2-mixer/src
        -Ilibsdl2-mixer/src/codecs""",
    ),
    "libsdl2/src": (" ".join(f"{name}/*" for name in _SDL_FOLDERS.split()), "-fwrapv-pointer"),
}

# SDL unrolls its pixel loops by jumping into their middles. WebAssembly has no such jump, so they
# become several times slower than plain loops. Each file, a pattern in it, and what replaces that.
_PLAIN_LOOPS = (
    ("libsdl2/src/video/SDL_blit.h", r"#define USE_DUFFS_LOOP", ""),
    (
        "libsdl2/include/SDL_stdinc.h",
        r"switch \(dwords % 4\) \{[^#]*",
        '_Pragma("unroll 8") while (dwords--) *_p++ = _val;\n',
    ),
)


def compile_pygame(wheel: Path) -> None:
    mirror = debian_mirror()
    tools = toolchain()
    environment = {"PATH": search_path(tools), "CONDA_PREFIX": str(tools)}
    emcc = program(tools, "emcc")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)

        def run(*command: str) -> str:
            return run_tool(command, folder, environment)

        fetch_sources(folder, mirror)
        for name, pattern, plain in _PLAIN_LOOPS:
            source = (folder / name).read_text(encoding="utf-8")
            (folder / name).write_text(re.sub(pattern, plain, source), encoding="utf-8")
        (folder / "modules.h").write_text(_FREETYPE_MODULES)
        _copy_python_headers(tools / "include" / "python3.13", folder / "python")
        report("Compiling pygame-ce for the browser, which takes a minute or two, once")
        run(program(tools, "embuilder"), "--pic", "build", "libhtml5")

        # Starting emcc takes longer than compiling most files, so ask it once what to tell clang.
        clang = [program(tools, "clang"), *shlex.split(run(emcc, "--cflags", *_COMMON))]
        clang += ["-O2", "-g0", "-fPIC", "-fwasm-exceptions", "-w", "-Ilibsdl2/include"]
        jobs = dict(_compilations(folder))
        pool = ThreadPoolExecutor(os.cpu_count())
        try:
            compiled = pool.map(lambda c: run(*clang, *jobs[c], "-c", c, "-o", f"{c}.o"), jobs)
            for count, _ in enumerate(compiled, 1):
                report("Compiling", count / len(jobs))
        finally:
            pool.shutdown(cancel_futures=True)

        # -O2 fails here: conda-forge's binaryen is older than its Emscripten expects.
        link = ["-O1", "-sSIDE_MODULE=2", "-sWASM_BIGINT", "-sEXPORTED_FUNCTIONS=_PyInit_base"]
        html5 = next(tools.rglob("pic/libhtml5.a"))
        run(emcc, *(f"{c}.o" for c in jobs), str(html5), *link, *_EXCEPTIONS, "-o", "base.so")
        _write_wheel(wheel, folder / "base.so", folder / "pygame" / "src_py")


def _compilations(folder: Path) -> Iterator[tuple[str, list[str]]]:
    """Each C file, with its own flags."""
    for part, (patterns, flags) in _PARTS.items():
        for pattern in patterns.split():
            for file in sorted((folder / part).glob(f"{pattern}.c")):
                yield str(file.relative_to(folder)), flags.split()


def _copy_python_headers(native: Path, target: Path) -> None:
    """The native headers, with a configuration that describes 32-bit WebAssembly."""
    shutil.copytree(native, target)
    config = (target / "pyconfig.h").read_text()
    words = "SIZEOF_(?:LONG|SIZE_T|VOID_P|UINTPTR_T|PTHREAD_T)|ALIGNOF_(?:LONG|SIZE_T)"
    config = re.sub(rf"#define ({words}) \d+", r"#define \1 4", config)
    config = re.sub(r"#define HAVE_GCC_(ASM_FOR_X64|ASM_FOR_X87|UINT128_T) 1", "", config)
    (target / "pyconfig.h").write_text(config)


def _write_wheel(wheel: Path, library: Path, python_sources: Path) -> None:
    info = f"pygame_ce-{VERSION}.dist-info"
    tag = wheel.stem.split("-", 2)[2]
    metadata = f"Metadata-Version: 2.1\nName: pygame-ce\nVersion: {VERSION}\n"
    files = {
        f"pygame/{file.relative_to(python_sources).as_posix()}": file.read_bytes()
        for file in sorted(python_sources.rglob("*"))
        if file.is_file() and file.name != "meson.build"
    } | {
        "pygame/base.cpython-313-wasm32-emscripten.so": library.read_bytes(),
        "pygame/_sdl2/__init__.py": b"",
        f"{info}/METADATA": metadata.encode(),
        f"{info}/WHEEL": f"Wheel-Version: 1.0\nRoot-Is-Purelib: false\nTag: {tag}\n".encode(),
    }
    record = []
    with zipfile.ZipFile(wheel, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
            sha256 = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=")
            record.append(f"{name},sha256={sha256.decode()},{len(content)}\n")
        archive.writestr(f"{info}/RECORD", "".join(record) + f"{info}/RECORD,,\n")
