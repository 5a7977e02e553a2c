"""The `why-log-loss` command."""

import argparse
import errno
import os
import re
import socket
import sys
from importlib import import_module
from pathlib import Path
from types import ModuleType

from .. import __version__
from ..homework.seeds import DEFAULT_SEED, read_seed
from .network import local_addresses

APP = Path(__file__).parents[2] / "app.py"


def _port(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 to 65535")
    return int(text)


def _host(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9.-]*", text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a bare address or name, such as 192.168.1.20")
    return text


def _seed(text: str) -> int:
    try:
        return read_seed(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(error) from None


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="why-log-loss",
        description="Open the Why Log Loss lessons. Only this computer can reach them, unless --classroom is given.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    parser.add_argument(
        "--port",
        type=_port,
        default=os.environ.get("STREAMLIT_SERVER_PORT") or "8501",
        help="the port to listen on (default: %(default)s)",
    )
    parser.add_argument(
        "--classroom",
        nargs="?",
        const="",
        type=_host,
        metavar="ADDRESS",
        help="serve the local network too; give the ADDRESS that the class should use if the one found is wrong",
    )
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    site = commands.add_parser("site", help="write the whole course to DIR for any static host (needs npm)")
    site.add_argument("folder", type=Path, metavar="DIR")
    export = commands.add_parser("export", help="write the figures to DIR as HTML files that need no server")
    export.add_argument("folder", type=Path, metavar="DIR")
    worksheet = commands.add_parser("worksheet", help="write a sheet of problems to print, and its key, to DIR")
    worksheet.add_argument(
        "--seed", type=_seed, default=DEFAULT_SEED, metavar="N", help="chooses the numbers (default: %(default)s)"
    )
    worksheet.add_argument("folder", type=Path, metavar="DIR")
    return parser


def _check_port(host: str, port: int) -> None:
    try:
        socket.create_server((host, port)).close()
    except OSError as error:
        # os.strerror does not know Windows's numbers for socket errors.
        reasons = {errno.EADDRINUSE: "another program is using it", errno.EACCES: "the system reserves it"}
        reason = reasons.get(error.errno or 0, error.strerror)
        sys.exit(f"Cannot listen on port {port}: {reason}. Choose another with --port.")


def _classroom_flags(address: str, port: int) -> list[str]:
    addresses = [address] if address else local_addresses()
    if not addresses:
        sys.exit("This computer is on no network. Join the class's Wi-Fi or start a hotspot, then try again.")
    print(f"\n  The class can join at http://{addresses[0]}:{port}/", flush=True)
    if addresses[1:]:
        print(f"  If they cannot, run --classroom with one of: {', '.join(addresses[1:])}", flush=True)
    return ["--server.address=0.0.0.0", f"--browser.serverAddress={addresses[0]}"]


def _serve(port: int, classroom: str | None) -> None:
    _check_port("127.0.0.1" if classroom is None else "0.0.0.0", port)
    flags = [] if classroom is None else _classroom_flags(classroom, port)

    from streamlit.web import cli

    cli.main(["run", str(APP), f"--server.port={port}", *flags], prog_name="streamlit")


def _import_beside_app(name: str) -> ModuleType:
    """Pages import `lib` by that name, so whatever reads them must too. Streamlit does the same for app.py."""
    sys.path.insert(0, str(APP.parent))
    return import_module(name)


def _write_site(folder: Path) -> None:
    build, downloads = _import_beside_app("lib.hosts.site.build"), _import_beside_app("lib.hosts.site.downloads")
    try:
        build.write_site(folder)
    except (OSError, downloads.DownloadError) as error:
        sys.exit(f"Cannot write the site: {error}")
    print(f"Wrote the site to {folder}. Put its contents on any static host.")


def _export(folder: Path) -> None:
    try:
        *figures, index = _import_beside_app("lib.hosts.export").write_all(folder)
    except OSError as error:
        sys.exit(f"Cannot export: {error}")
    print(f"Wrote {len(figures)} figures and {index}")


def _worksheet(folder: Path, seed: int) -> None:
    from .worksheet import write_worksheet  # no other command should wait for it

    try:
        sheet, key = write_worksheet(folder, seed)
    except OSError as error:
        sys.exit(f"Cannot write the worksheet: {error}")
    print(f"Wrote {sheet} and {key}. Open them in a browser to print them.")


def main() -> None:
    arguments = _parser().parse_args()
    if arguments.command == "site":
        _write_site(arguments.folder)
    elif arguments.command == "export":
        _export(arguments.folder)
    elif arguments.command == "worksheet":
        _worksheet(arguments.folder, arguments.seed)
    else:
        _serve(arguments.port, arguments.classroom)
