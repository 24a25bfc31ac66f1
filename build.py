"""Build, serve, test and benchmark pyml. Needs Python 3.11+ and Node 20+, and installs the rest."""

import argparse
import sys

# This file must run on an old Python far enough to say so: the steps are imported after the check.
OLDEST_PYTHON = (3, 11)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, epilog="With no command, builds dist/.")
    commands = parser.add_subparsers(dest="command")
    serve = commands.add_parser("serve", help="build the site and serve it on this computer")
    serve.add_argument("--port", type=int, help="default: 8000, or a free port if that is busy")
    test = commands.add_parser("test", help="run the linters, the type checkers and the tests")
    test.add_argument("--all", action="store_true", help="include the slow tests")
    commands.add_parser("bench", add_help=False, help="run the benchmarks, passing on any options")
    arguments, others = parser.parse_known_args()
    if others and arguments.command != "bench":
        parser.error("unrecognized arguments: " + " ".join(others))
    arguments.others = others
    return arguments


def main() -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(
            f"pyml needs Python 3.11 or newer, but this is {sys.version.split()[0]}. "
            "Install one from https://www.python.org/downloads/ and run this file with it."
        )
    from pyml import serving
    from web.build import checks, commands, site

    arguments = parse_arguments()
    try:
        if arguments.command == "test":
            checks.test(slow=arguments.all)
        elif arguments.command == "bench":
            checks.bench(arguments.others)
        elif arguments.command == "serve":
            serving.serve(site.build(), arguments.port)
        else:
            print("The site is in", site.build())
    except commands.BuildError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
