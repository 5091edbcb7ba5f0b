"""What people write when they have no converter. Usage: pillow.py FOLDER INPUT..."""

import sys
from pathlib import Path

from PIL import Image


def main(folder: Path, inputs: list[Path]) -> None:
    for path in inputs:
        with Image.open(path) as image:
            (folder / f"{path.stem}.bin").write_bytes(image.tobytes("raw", "P;4"))


if __name__ == "__main__":
    main(Path(sys.argv[1]), [Path(name) for name in sys.argv[2:]])
