from pathlib import Path

import pytest

from cabinet.storage.window_state import FILE_NAME, WindowState, load_window_state, save_window_state


def test_version_1_opens():
    assert load_window_state(Path(__file__).parents[1] / "fixtures" / "window") == WindowState(
        (1280, 720), True
    )


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"\xff\x00{",
        b"[]",
        b"[" * 100_000,
        b'{"version": 1, "size": [9, 9e9]}',
        b'{"version": 1, "size": [2, 2]}',
    ],
    ids=lambda data: str(data[:30]),
)
def test_a_damaged_file_gives_the_defaults_and_is_replaced(tmp_path, data):
    (tmp_path / FILE_NAME).write_bytes(data)
    assert load_window_state(tmp_path) == WindowState()
    save_window_state(tmp_path, WindowState((800, 600), True))
    assert load_window_state(tmp_path) == WindowState((800, 600), True)


def test_a_later_releases_file_is_neither_read_nor_overwritten(tmp_path):
    later = '{"version": 2, "size": [800, 600]}'
    (tmp_path / FILE_NAME).write_text(later)
    save_window_state(tmp_path, WindowState((640, 480)))
    assert (load_window_state(tmp_path), (tmp_path / FILE_NAME).read_text()) == (WindowState(), later)
