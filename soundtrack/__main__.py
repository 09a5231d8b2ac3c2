"""`./run soundtrack`."""

import argparse
import sys

from cabinet.errors import CabinetError


def main() -> int:
    parser = argparse.ArgumentParser("./run soundtrack", description="Make the game's sound, or measure it.")
    parser.set_defaults(clips=())
    jobs = parser.add_subparsers(dest="job", help="with none, record every clip")
    retake = jobs.add_parser("retake", help="the same, with new takes of some of the voice's clips")
    retake.add_argument("clips", nargs="+", metavar="CLIP", help="such as shouts/go")
    jobs.add_parser("measure", help="print each clip's figures")
    listen = jobs.add_parser("recognize", help="transcribe the voice")
    listen.add_argument("--model", default="openai/whisper-base", help="a Whisper model on Hugging Face")
    arguments = parser.parse_args()
    try:
        if arguments.job in (None, "retake"):
            from soundtrack.make import make

            make(arguments.clips)
        elif arguments.job == "measure":
            from soundtrack.measure import measure

            measure()
        else:
            from soundtrack.recognize import recognize

            return 0 if recognize(arguments.model) else 1
    except CabinetError as error:
        print(error, file=sys.stderr)
        return error.exit_status
    return 0


if __name__ == "__main__":
    sys.exit(main())
