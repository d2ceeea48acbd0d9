import pytest
from joserfc.jwk import ECKey
from typer.testing import CliRunner

from ladderhall.cli.main import app
from ladderhall.cli.server.providers import read_providers

GOOGLE = {"GOOGLE_CLIENT_ID": "id", "GOOGLE_CLIENT_SECRET": "hush"}
CLUB = {"CLUB_CLIENT_ID": "id", "CLUB_CLIENT_SECRET": "hush"}
APPLE = {
    "APPLE_CLIENT_ID": "id",
    "APPLE_TEAM_ID": "A" * 10,
    "APPLE_KEY_ID": "B" * 10,
    "APPLE_KEY_FILE": "good.p8",
}
HALL = "https://hall.example/"


@pytest.fixture(autouse=True)
def key_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "good.p8").write_bytes(ECKey.generate_key("P-256").as_pem(private=True))
    (tmp_path / "public.p8").write_bytes(ECKey.generate_key("P-256").as_pem(private=False))
    (tmp_path / "junk.p8").write_text("hush")


def environment(settings, hall):
    return {"LADDERHALL_PUBLIC_URL": hall} | {f"LADDERHALL_OPENID_{k}": v for k, v in settings.items()}


@pytest.mark.parametrize("issuer", ["accounts.google.com", "https://accounts.google.com/"])
def test_each_spelling_of_googles_issuer_is_the_same_provider(issuer):
    assert read_providers(environment(GOOGLE | {"GOOGLE_ISSUER": issuer}, HALL)) == read_providers(
        environment(GOOGLE, HALL)
    )


def test_well_known_providers_need_no_issuer():
    telegram = {"TELEGRAM_CLIENT_ID": "1", "TELEGRAM_CLIENT_SECRET": "hush"}
    found = read_providers(environment(GOOGLE | APPLE | telegram, HALL))
    assert [(each.method, each.issuer) for each in found.values()] == [
        ("apple", "https://appleid.apple.com"),
        ("openid", "https://accounts.google.com"),
        ("telegram", "https://oauth.telegram.org"),
    ]
    assert found["google"].callback == "https://hall.example/v1/providers/google/callback"


@pytest.mark.parametrize(
    ("settings", "hall", "named"),
    [
        (GOOGLE, "", "LADDERHALL_PUBLIC_URL"),
        (GOOGLE, "http://hall.example", "LADDERHALL_PUBLIC_URL"),
        (GOOGLE, HALL + "play", "no path"),
        ({"GOOGLE_CLIENT_ID": "id"}, HALL, "needs LADDERHALL_OPENID_GOOGLE_CLIENT_SECRET"),
        (GOOGLE | {"GOOGLE_SECRET": "hush"}, HALL, "GOOGLE_SECRET is not a setting"),
        ({"PASSWORD_CLIENT_ID": "id"}, HALL, "should name a provider"),
        (CLUB, HALL, "needs LADDERHALL_OPENID_CLUB_ISSUER"),
        (CLUB | {"CLUB_ISSUER": "http://club.example"}, HALL, "CLUB_ISSUER must be"),
        (GOOGLE | CLUB | {"CLUB_ISSUER": "https://accounts.google.com"}, HALL, "the same"),
        (APPLE, "http://localhost:8000", "needs an https://"),
        (APPLE | {"APPLE_TEAM_ID": "short"}, HALL, "APPLE_TEAM_ID"),
        (APPLE | {"APPLE_KEY_FILE": "missing.p8"}, HALL, "Cannot read"),
        (APPLE | {"APPLE_KEY_FILE": "public.p8"}, HALL, "private P-256 key"),
        (APPLE | {"APPLE_KEY_FILE": "junk.p8"}, HALL, "private P-256 key"),
    ],
)
def test_a_bad_setting_stops_the_start_with_one_line(settings, hall, named):
    result = CliRunner().invoke(
        app, ["serve", "--port", "0"], env=environment(settings, hall), catch_exceptions=False
    )
    [line] = result.output.splitlines()
    assert (result.exit_code, named in line, "hush" in line) == (1, True, False)
