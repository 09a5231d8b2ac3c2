"""Each command of release 1.0.0 that runs to an end by itself: its options, exit statuses and output."""

import json
import signal
import subprocess
import sys
import tomllib

import pytest
from PIL import Image

from tests.compatibility.programs import (
    HARDWARE,
    ROOT,
    SAMPLES,
    SPEED_CABINET,
    TIMEOUT_S,
    assert_includes,
    csv_rows,
    environment,
    json_lines,
    run,
)

SETTINGS = {
    "rules": "game wraparound matching_ranks recycle jokers call_speed hand_size auto_draw gentle "
    "spit_rounds",
    "match": "format target",
    "play": "opponent p1_hints p2_hints gamepads idle_seconds",
    "screen": "layout rotation margin_percent size renderer reduced_motion dim_minutes",
    "sound": "volume attract",
    "pins": "p1_hand p1_piles p2_hand p2_piles start coin service",
    "input": "backend confirm_us gap_us settle_us release_us dead_heat_us chatter_ms stuck_seconds",
    "coins": "free_play per_credit",
    "service": "code",
    "console": "port baud",
    "storage": "replay_mb",
}
LOG_FIELDS = {
    "deal": {"layout": int},
    "play": {"seat": int, "card": str, "pile": int},
    "flip": {"forced": bool, "rebuilt": bool},
    "draw": {"seat": int, "card": str},
    "move": {"seat": int, "card": str},
    "refusal": {"seat": int, "pile": int, "reason": str},
    "race": {"winner": int, "loser": int, "margin_us": int},
    "call": {"seat": int, "in_time": bool},
    "slap": {"seat": int, "pile": int, "cards": int},
    "end": {"winner": int | None, "reason": str},
}
DOCTOR_CHECKS = {
    *("board", "settings", "permissions", "gpio", "pins", "switches", "display", "sound", "serial"),
    *("storage", "power", "throttling", "service"),
}
SWITCH_FIGURES = (
    *("presses", "presses_lost", "presses_doubled_or_invented", "presses_misdated", "releases_wrong"),
    *("races_misjudged", "dead_heat_larger_share", "delay_median", "delay_p99", "delay_worst"),
    "delay_vs_ideal_debounce",
)
BENCH_FIGURES = {
    *("frame_cpu_ratio", "frame_cpu_p99_ratio", "frame_cpu", "plain_redraw_cpu", "present_cpu"),
    *("frame_and_present_ratio", "frame_and_present_p99", "art_made_in_play", "press_to_screen"),
    *("still_screen", "start_ratio", "start", "input_idle_wakeups", "records_open_ms", "records_open_ratio"),
    *(prefix + name for prefix in ("input_", "input_chatter_") for name in SWITCH_FIGURES),
    *(["memory_above_bare"] if sys.platform == "linux" else []),
}


def test_the_installed_command_is_speed_cabinet():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    module, _, function = project["scripts"]["speed-cabinet"].partition(":")
    script = [sys.executable, "-P", "-c", f"import sys, {module}; sys.exit({module}.{function}())"]
    assert "selfplay" in run("--help", program=script)


@pytest.mark.parametrize(
    "arguments", ["nonsense", "scores --nonsense", "scores --set no.such=1", "scores --config /no/such.toml"]
)
def test_a_wrong_call_has_status_2_and_nothing_on_stdout(arguments):
    assert run(*arguments.split(), status=2) == ""


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_gives_status_130():
    with subprocess.Popen(
        [*SPEED_CABINET, "selfplay", "--players", "easy,easy", "--rounds", "999999", "--log", "/dev/stdout"],
        stdout=subprocess.PIPE,
        env=environment(),
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
    ) as process:
        try:
            process.stdout.readline()
            process.send_signal(signal.SIGINT)
            process.communicate(timeout=TIMEOUT_S)
        finally:
            process.kill()
    assert process.returncode == 130


def test_demo(common, tmp_path):
    frames = tmp_path / "frames"
    run("demo", "--headless", "--seed", 1, "--seconds", 2, "--size", "400x240", "--frames", frames, *common)
    assert sorted(path.name for path in frames.iterdir()) == ["frame-0001.png", "frame-0002.png"]
    assert Image.open(frames / "frame-0001.png").size == (400, 240)


def test_selfplay_json(common):
    players = ["easy", "medium", "hard", "expert"]
    output = run("selfplay", "--players", ",".join(players), "--rounds", 2, "--seed", 7, "--json", *common)
    assert_includes(
        json.loads(output),
        {
            **{"game": "speed", "players": players, "seed": 7, "rounds": 2, "wins": [int] * 4, "draws": int},
            **{"mean_seconds": float, "mean_flips": float, "reaction_ms": [int] * 4, "misplays": [int] * 4},
            "endings": {"out": int, "deadlock": int, "forfeit": int, "cap": int},
        },
    )


@pytest.mark.parametrize(
    ("settings", "zones", "events"),
    [
        ("auto_draw=false call_speed=true", "hands draw side center", "flip draw refusal race call"),
        ("game=california", "draw rows", ""),
        ("game=spit spit_rounds=2", "stocks spit center", "move slap"),
    ],
)
def test_selfplay_log(tmp_path, settings, zones, events):
    log = tmp_path / "log.jsonl"
    overrides = [f"--set=rules.{setting}" for setting in settings.split()]
    run("selfplay", "--players", "expert,expert", "--rounds", 8, "--seed", 1, "--log", log, *overrides)
    lines = json_lines(log.read_text())
    assert {line["event"] for line in lines} >= {"deal", "play", "end", *events.split()}
    for line in lines:
        every_line = {"round": int, "t_ms": int, "table": dict.fromkeys(zones.split(), list)}
        assert_includes(line, every_line | LOG_FIELDS.get(line["event"], {}))
        assert "rows" not in zones or line["event"] != "play" or "row" in line


def test_selfplay_may_be_run_again_with_the_same_log(tmp_path):
    log = tmp_path / "out.jsonl"
    for rounds in (2, 1):
        run("selfplay", "--players", "expert,expert", "--rounds", rounds, "--log", log)
        assert json_lines(log.read_text())[-1]["round"] == rounds


def test_decode_prints_the_stored_traces_events():
    expected = json_lines((SAMPLES / "traces" / "race-v1.jsonl").read_text())
    assert_includes(json_lines(run("decode", SAMPLES / "traces" / "race-v1.vcd")), expected)


def test_decode_maps_channels_and_prints_what_precedes_damage(common, tmp_path):
    trace = tmp_path / "capture.vcd"
    trace.write_text(
        '$timescale 1 ms $end $var wire 1 ! D0 $end $var wire 1 " D1 $end $enddefinitions $end\n'
        '#0 1! 1"\n#10 0!\n#20 0"\n#90\n'
    )
    maps = ["--map", "D0=GPIO17", "--map", "D1=p2.left"]
    assert_includes(
        json_lines(run("decode", trace, *maps, *common)),
        [
            {"t_us": 10_000, "at_us": int, "pin": 17, "button": "p1.hand1", "event": "press"},
            {"t_us": 20_000, "at_us": int, "pin": 26, "button": "p2.left", "event": "press"},
        ],
    )
    trace.write_text(trace.read_text() + "1!\n#damaged\n")
    assert json_lines(run("decode", trace, *maps, status=2))[0]["button"] == "p1.hand1"


@pytest.mark.parametrize("game", ["speed", "california", "spit"])
def test_replay_checks_each_stored_round(common, game):
    run("replay", SAMPLES / "replays" / f"{game}-v1.replay", "--check", *common)


def test_replay_refuses_another_kind_of_file():
    run("replay", SAMPLES / "traces" / "race-v1.vcd", status=2)


def test_config(common, tmp_path):
    config = tmp_path / "cabinet.toml"
    assert run("config", "path", *common) == f"{config}\n"
    run("config", "set", "sound.volume=15", "rules.hand_size=6", *common)
    run("config", *common, "check")
    shown = json.loads(run("config", "show", "--json", *common))
    assert_includes(shown, {name: dict.fromkeys(keys.split(), object) for name, keys in SETTINGS.items()})
    changed = {"sound": {"volume": 15, "attract": True}, "rules": {"hand_size": 6, "jokers": True}}
    assert_includes(shown, changed)
    assert_includes(tomllib.loads(run("config", "show", *common)), changed)
    assert "by popular demand" in config.read_text(encoding="utf-8")
    config.write_text("[[")
    run("config", "check", *common, status=2)


def test_scores_exports_the_stored_records(common):
    records = SAMPLES / "records"
    expected = json.loads((records / "version-1.json").read_text())
    assert_includes(json.loads(run("scores", "--json", *common)), expected)
    expected_rows = csv_rows((records / "version-1.csv").read_text())
    rows = csv_rows(run("scores", "--csv", *common))
    columns = list(expected_rows[0])
    assert list(rows[0])[: len(columns)] == columns
    rows = [{column: row[column] for column in columns} for row in rows]
    assert [row for row in expected_rows if row not in rows] == []
    assert expected["records"][0]["initials"] in run("scores", *common)


def test_doctor(common, tmp_path):
    (tmp_path / "cabinet.toml").write_text("[[")
    report = json.loads(run("doctor", "--json", *common, status=2))
    assert_includes(report, {"version": 1, "ok": False})
    statuses = {check["name"]: check["status"] for check in report["checks"]}
    assert set(statuses) >= DOCTOR_CHECKS
    assert set(statuses.values()) <= {"ok", "skipped", "warning", "problem"}
    assert statuses["settings"] == "problem"
    for check in report["checks"]:
        assert_includes(check, {"detail": str, "fix": str | None})
    assert "problem" in run("doctor", "--set", "console.port=/no/such/port", status=1)


@pytest.mark.skipif(sys.platform == "win32", reason="the installer is for Linux")
def test_install(common, tmp_path):
    root = tmp_path / "pi"
    for name, text in {
        "boot/firmware/config.txt": "dtparam=audio=on\n",
        "boot/firmware/cmdline.txt": "console=tty1 rootwait\n",
        "etc/passwd": "ada:x:1000:1000::/home/ada:/bin/sh\n",
    }.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    unit = root / "etc/systemd/system/speed-cabinet.service"
    run("install", "--root", root, "--user", "ada", "--dry-run")
    assert not unit.exists()
    run("install", "--root", root, "--user", "ada", *common[2:])
    assert "User=ada" in unit.read_text()
    assert (root / "etc/speed-cabinet-install.json").exists()
    run("install", "--root", root, "--uninstall", *common)
    assert not unit.exists()
    run("install", "--root", tmp_path / "data", status=1)


@pytest.mark.thorough
def test_bench(common):
    report = json.loads(run("bench", "--json", *common))
    assert_includes(report, {"renderer": str, "verdict": str})
    assert {result["name"] for result in report["results"]} >= BENCH_FIGURES
    for result in report["results"]:
        assert_includes(result, {"value": int | float, "unit": str, "limit": int | float | None})
    run("bench", "--full", "--help")  # the run itself takes a quarter of an hour, but a wrong flag is refused


@pytest.mark.thorough  # every file of both builds; tests/hardware draws some of each kind
def test_hardware(common, tmp_path):
    out, spec = tmp_path / "out", SAMPLES / "hardware" / "spec-1.toml"
    run("--spec", spec, "--out", out, *common, program=HARDWARE)
    columns = {"wiring.csv": "button,bcm,header_pin,wire"}
    files = ["figures.md", "harness.svg", "header.svg", "schematic.svg", "how-to-play.svg", "how-to-play.pdf"]
    for build in ("desk", "table"):
        columns |= {
            f"{build}/bom.csv": "item,quantity,unit,look_for,estimated_usd_each,estimated_usd",
            f"{build}/cut-list.csv": "letter,part,quantity,width_mm,height_mm,thickness_mm,material,file",
            f"{build}/holes.csv": "letter,x_mm,y_mm,diameter_mm,depth_mm,countersink,for",
        }
        names = ["drawings.pdf", "sheet-layout.svg", "panel-art.svg", "assembled.png", "exploded.png"]
        names += [f"{kind}-{paper}.pdf" for kind in ("templates", "panel-art") for paper in ("a4", "letter")]
        names += [row["file"] for row in csv_rows((out / build / "cut-list.csv").read_text("utf-8"))]
        files += [f"{build}/{name}" for name in names]
    assert [name for name in files if not (out / name).is_file()] == []
    for name, heading in columns.items():
        assert (out / name).read_text("utf-8").startswith(heading)
    wires = {row["button"]: row["bcm"] for row in csv_rows((out / "wiring.csv").read_text("utf-8"))}
    assert (wires["p1.left"], wires["start"]) == ("24", "8")  # as in the sample settings


def test_hardware_refuses_a_spec_that_cannot_be_built(tmp_path):
    (tmp_path / "spec.toml").write_text("buttons.pitch_mm = 30")
    run("--spec", tmp_path / "spec.toml", "--out", tmp_path / "out", status=2, program=HARDWARE)
    assert not (tmp_path / "out").exists()
