"""The recordings that `./run soundtrack` makes. A clip's name is its path in `FOLDER`, less the ".ogg"."""

import json
from pathlib import Path
from typing import NamedTuple

from cabinet.scenes.cues import Music
from cabinet.scenes.voice import Line, Shout

FOLDER = Path(__file__).parent / "recordings"
INDEX = FOLDER / "index.json"
_KEPT_IN_MEMORY = ("effects/", "shouts/")  # these must start at once; all the others are streamed


class Clip(NamedTuple):
    us: int  # how long it lasts
    beats: int = 0  # if it is a loop
    source: str = ""  # its words, or its score's checksum, by which a test finds that it is out of date


def read_index() -> dict[str, Clip]:
    return {name: Clip(*fields) for name, fields in json.loads(INDEX.read_bytes()).items()}


def path_of(name: str) -> Path:
    return FOLDER / f"{name}.ogg"


def is_kept_in_memory(name: str) -> bool:
    return name.startswith(_KEPT_IN_MEMORY)


def clip_name(sound: Music | Shout | Line) -> str:
    if isinstance(sound, Music):
        return f"music/{sound.tune.name.lower()}_{sound.tension}"
    return f"{'shouts' if isinstance(sound, Shout) else 'lines'}/{sound.name.lower()}"
