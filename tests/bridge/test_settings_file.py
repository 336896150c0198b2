"""`settings.env`, as people really save and type it."""

import pytest

from foulee_bridge._problem import Problem
from foulee_bridge._settings import load_settings


@pytest.fixture
def settings_from(data):
    def load(text, encoding="utf-8"):
        data.mkdir(exist_ok=True)
        (data / "settings.env").write_bytes(text.encode(encoding))
        return load_settings(data=data)

    return load


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_notepad_and_powershell_files_are_read_and_a_secret_is_kept_as_written(
    settings_from, encoding, ending
):
    lines = ["# Réglages", "FOULEE_SECRET=pa${ss}word-é€", "FOULEE_HOST=", "FOULEE_PORT=4000"]
    settings = settings_from(ending.join(lines), encoding)
    assert settings.secret.get_secret_value() == "pa${ss}word-é€"
    assert (settings.host, settings.port) == ("127.0.0.1", 4000)


@pytest.mark.parametrize(
    ("name", "typed", "value"),
    [
        *[("max_tokens", typed, 2000) for typed in ("2.000", "2,000", "2 000", "2\u202f000", "2000.0")],
        ("max_message_bytes", "1,048,576", 2**20),
        ("ping_seconds", "1,5", 1.5),
        ("code_seconds", "15 min", 900),
        ("verbose", "Oui", True),
    ],
)
def test_a_value_is_read_as_it_was_meant_from_the_file_or_a_variable(
    settings_from, monkeypatch, name, typed, value
):
    assert getattr(settings_from(f"FOULEE_{name.upper()}={typed}"), name) == value
    monkeypatch.setenv(f"FOULEE_{name.upper()}", typed)
    assert getattr(settings_from(""), name) == value


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("FOULEE_CODE_SECONDS=1.800", "two ways"),
        ("FOULEE_CODE_SECONDS=1.800 s", "two ways"),
        ("FOULEE_MAX_TOKENS=2.5", "integer"),
        ("FOULEE_PING_SECONDS=x", "time"),
    ],
)
def test_a_value_that_is_unclear_is_refused_with_its_line(settings_from, line, why):
    with pytest.raises(Problem, match=f"Line 2 of .*{line.partition('=')[0]}.*{why}"):
        settings_from(f"\n{line}")


def test_a_line_that_powershell_appended_in_its_own_encoding_is_refused_for_that(settings_from):
    with pytest.raises(Problem, match=r"Line 2 of .* another encoding"):
        settings_from("FOULEE_PORT=1\r\n" + "FOULEE_VERBOSE=1\r\n".encode("utf-16-le").decode())


def test_the_data_folder_is_named_by_where_it_really_is(data, tmp_path):
    data.mkdir()
    try:
        (tmp_path / "seen").symlink_to(data)
    except OSError:
        pytest.skip("This account cannot make links")
    assert load_settings(data=tmp_path / "seen").data == data
