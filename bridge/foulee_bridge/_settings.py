"""Settings: from flags, else `FOULEE_…` variables, else `settings.env` in the data folder."""

from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any

from dotenv.parser import parse_stream
from platformdirs import user_data_path
from pydantic import Field, PositiveInt, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from foulee_bridge._problem import Problem
from foulee_bridge.core import Capacity
from foulee_bridge.table import Limits

SETTINGS_FILE = "settings.env"

# Windows editors may put a byte order mark first.
_ENCODING = "utf-8-sig"
_Seconds = Annotated[float, Field(gt=0, allow_inf_nan=False)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="FOULEE_",
        env_ignore_empty=True,
        env_file_encoding=_ENCODING,
        extra="ignore",
        frozen=True,
    )

    host: str = Field(default="127.0.0.1", min_length=1)
    port: int = Field(default=30310, ge=0, le=65535)
    data: Path = Field(default_factory=lambda: user_data_path("foulee", appauthor=False))
    secret: SecretStr | None = None
    allowed_hosts: str = ""
    allowed_origins: str = ""
    log_json: bool = False
    verbose: bool = False

    code_seconds: _Seconds = 900
    hello_seconds: _Seconds = 10
    heartbeat_seconds: _Seconds = 5
    ping_seconds: _Seconds = 20

    max_message_bytes: PositiveInt = 2**20
    # A request is stored a few levels down, and the parser that reads it back stops at 200.
    max_nesting: int = Field(default=32, ge=8, le=128)
    max_legs: PositiveInt = Limits().legs
    max_tokens: PositiveInt = Limits().tokens
    max_clocks: PositiveInt = Limits().clocks
    max_worlds: PositiveInt = 10_000
    max_connections: PositiveInt = 1_000
    max_rate: PositiveInt = 1_000
    max_unread_bytes: PositiveInt = 8 * 2**20
    max_guesses: PositiveInt = 10

    @property
    def capacity(self) -> Capacity:
        table = Limits(tokens=self.max_tokens, clocks=self.max_clocks, legs=self.max_legs)
        return Capacity(table, worlds=self.max_worlds, nesting=self.max_nesting)


def load_settings(**flags: Any) -> Settings:
    """The settings in force. A flag that is None was not given."""
    given = {name: value for name, value in flags.items() if value is not None}
    try:
        given["data"] = Settings(**given).data.expanduser()
        file = given["data"] / SETTINGS_FILE
        if file.is_file():
            _check_lines(file)
        return Settings(_env_file=file, **given)
    except ValidationError as error:
        first = error.errors()[0]
        name = str(first["loc"][0])
        source = f"--{name}" if name in given else f"FOULEE_{name.upper()}"
        raise Problem(f"{source} is wrong: {first['msg'].lower()}.") from None
    except (OSError, UnicodeError) as error:
        raise Problem(f"{SETTINGS_FILE} cannot be read as UTF-8 text: {error}.") from None


def _check_lines(file: Path) -> None:
    """A mistyped line would otherwise be skipped in silence. It is not quoted, as it may hold a secret."""
    names = [f"FOULEE_{name.upper()}" for name in Settings.model_fields]
    with file.open(encoding=_ENCODING) as lines:
        for name, value, (text, start), is_unreadable in parse_stream(lines):
            if not is_unreadable and (name is None or (name.upper() in names and value is not None)):
                continue
            # A statement starts with the blank lines before it.
            number = start + text.removesuffix(text.lstrip()).count("\n")
            place = f"Line {number} of {file}"
            if name is None or value is None:
                raise Problem(f"{place} is not of the form NAME=value.")
            close = get_close_matches(f"FOULEE_{name.upper().removeprefix('FOULEE_')}", names, 1, 0.8)
            raise Problem(f"{place} names no setting{f': did you mean {close[0]}?' if close else '.'}")
