"""A terminal that shows sixel and iTerm2 pictures, for the tests of those protocols."""

import base64
import io
import re

from PIL import Image

from richinput.testing.emulator import Emulator

CELL = 10, 20
_FIRST_TILE = 0xF0000
_PICTURE = re.compile(rb"(\x1bP[\d;]*q[^\x1b]*\x1b\\|\x1b]1337;File=[^\x07]*\x07)")
_UNFINISHED = re.compile(rb"\x1b(?:P[^\x1b]*\x1b?|][^\x07\x1b]*)?\Z")
_SIXEL_STEP = re.compile(r"#(\d+)(?:;2;(\d+);(\d+);(\d+))?|(?:!(\d+))?([?-~])|([$-])")


def decode_sixel(sequence):
    """Reads one sixel sequence as an RGBA image, and fails on anything that is not understood."""
    header = re.match(r'\x1bP0;1;0q"1;1;(\d+);(\d+)', sequence)
    image = Image.new("RGBA", (int(header[1]), int(header[2])))
    pixels, palette = image.load(), {}
    x = top = 0
    position = header.end()
    while position < len(sequence) - len("\x1b\\"):
        step = _SIXEL_STEP.match(sequence, position)
        number, red, green, blue, count, character, move = step.groups()
        position = step.end()
        if red:
            palette[number] = (*(round(int(part) * 2.55) for part in (red, green, blue)), 255)
        elif number:
            color = palette[number]
        elif move:
            x, top = 0, top + 6 * (move == "-")
        else:
            set_rows = [top + bit for bit in range(6) if ord(character) - 63 >> bit & 1]
            for column in range(x, x + int(count or 1)):
                for y in set_rows:
                    pixels[column, y] = color
            x += int(count or 1)
    return image


def _decode_iterm2(sequence):
    options, data = sequence[len("\x1b]1337;File=") : -1].split(":")
    keys, png = dict(pair.split("=") for pair in options.split(";")), base64.b64decode(data)
    assert (keys["inline"], int(keys["size"])) == ("1", len(png))
    size = int(keys["width"]) * CELL[0], int(keys["height"]) * CELL[1]
    return Image.open(io.BytesIO(png)).convert("RGBA").resize(size, Image.Resampling.NEAREST)


class PixelTerminal(Emulator):
    """Each cell of a picture becomes a private-use character, which scrolls and is erased as text.

    `tiles` holds the pixels of those characters, and `paintings` every picture that was sent.
    """

    def __init__(self, columns, rows, reply, **options):
        def with_sixel(data):
            reply(re.sub(rb"\x1b\[\?[\d;]*c", b"\x1b[?62;4;22c", data))

        super().__init__(columns, rows, with_sixel, **options)
        self.tiles, self.paintings = [], []
        self._held, self._numbers = b"", {}

    def feed(self, data):
        data = self._held + data
        end = unfinished.start() if (unfinished := _UNFINISHED.search(data)) else len(data)
        self._held = data[end:]
        for index, part in enumerate(_PICTURE.split(data[:end])):
            if index % 2:
                self._paint(part.decode())
            elif part:
                super().feed(part)

    def tile(self, character):
        """The pixels that a character of the screen stands for, or None if it is text."""
        number = ord(character) - _FIRST_TILE
        return self.tiles[number] if 0 <= number < len(self.tiles) else None

    def _paint(self, sequence):
        image = (decode_sixel if sequence[1] == "P" else _decode_iterm2)(sequence)
        self.paintings.append(image)
        (left, top), (width, height) = self.core.cursor, CELL
        assert top + image.height / height < self.core.size[1], "it would scroll the screen"
        assert left + image.width / width <= self.core.size[0]
        for y in range(0, image.height, height):
            tiles = (
                image.crop((x, y, x + width, y + height)) for x in range(0, image.width, width)
            )
            text = "".join(map(self._character, tiles))
            self.core.feed(f"\x1b[{top + y // height + 1};{left + 1}H{text}")

    def _character(self, tile):
        number = self._numbers.setdefault(tile.tobytes(), len(self.tiles))
        self.tiles[number : number + 1] = [tile]
        return chr(_FIRST_TILE + number)


def write_grid(path, columns=12, rows=6):
    """Writes an image in which the colour of each cell tells its column and row."""
    image = Image.new("RGB", (columns, rows))
    image.putdata([(20 * x, 20 * y, 255) for y in range(rows) for x in range(columns)])
    image.resize((columns * CELL[0], rows * CELL[1]), Image.Resampling.NEAREST).save(path)
    return path


def grid_cells(emulator, rows):
    """Maps each place in `rows` that shows a cell of the grid to that cell's column and row."""
    colors = {
        (x, y): tile.getpixel((5, 10))
        for y, row in enumerate(rows)
        for x, tile in enumerate(map(emulator.tile, row))
        if tile
    }
    return {
        place: (round(red / 20), round(green / 20))
        for place, (red, green, blue, _) in colors.items()
        if blue > 250 > red
    }
