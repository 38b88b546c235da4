"""`sweet-sorter build`: write the game as a static site."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from learning.errors import InputError


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="where to write the site")
    parser.add_argument("--zip", type=Path, metavar="FILE", help="also write a zip for itch.io")


def run(options: Namespace) -> None:
    from web.site.export import write_folder, write_zip
    from web.site.release import build_site

    try:
        site = build_site()
        write_folder(site, options.folder)
        print(f"Wrote the site to {options.folder}")
        if options.zip:
            write_zip(site, options.zip)
            print(f"Wrote {options.zip}, for itch.io")
    except OSError as error:
        raise InputError(f"Could not write {error.filename}: {error.strerror}.") from error
