from picture_files import write_image

CODE = """
import os, richinput
from richinput.pictures.submitted import readable_images
print(*map(os.path.basename, readable_images(input(), richinput.Config(), None, ())))
"""


def test_the_worker_reads_and_decodes_an_image(wine, tmp_path):
    path = write_image(tmp_path / "my shots" / "a.png")
    dropped = "Z:" + str(path).replace("/", "\\")
    done = wine.run("-c", CODE, input=f'see "{dropped}" now\n'.encode(), cwd=tmp_path)
    assert done.stdout.split() == [b"a.png"], done.stderr
