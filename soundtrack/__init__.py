"""Makes and measures the game's music, effects and voice. It is not in the wheel.

The game ships finished Ogg files. To change one, edit its source and record again:

    sudo apt install fluidsynth fluid-soundfont-gm vorbis-tools
    ./run soundtrack

The first run installs PyTorch and Piper into .venv, which can take several GB, and downloads three models
from Hugging Face. `./run soundtrack --help` lists the other jobs.

The music's source is scores/, whose format is in score.py. It is mono, since each player at a cocktail table
sits beside one speaker. The effects are in effects.py, and the announcer's words in cabinet/scenes/voice.py.

Music and effects come out the same each time. Piper's takes do not, so they are kept in .soundtrack_cache
until you `retake` them. Every recording stays in git's history: commit only those that you meant to change.
"""
