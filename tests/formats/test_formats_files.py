import io
import json
import zipfile

import pytest

from mosaic.errors import FormatError
from mosaic.formats import files, load, loads, records, scan
from mosaic.formats.loading import zstd

MESSAGES = [{"role": "user", "content": "Café 🌍"}, {"role": "assistant", "content": "Oui"}]
ROW = json.dumps({"messages": MESSAGES, "weights": [-1.5e-30, True]}, ensure_ascii=False)


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("text", [f"\r\n{ROW}\r\n\r\n{ROW}\r\n", f"[\r\n{ROW},\r\n{ROW}]"])
@pytest.mark.parametrize("streamed_bytes", [len(ROW) + 20, records.STREAMED_BYTES])
def test_encoding_line_ends_and_streaming_change_nothing(
    encoding, text, streamed_bytes, monkeypatch
):
    monkeypatch.setattr(records, "STREAMED_BYTES", streamed_bytes)
    monkeypatch.setattr(records, "CHUNK_BYTES", 7)
    loaded = loads(text.encode(encoding), "rows.txt")
    assert [(c.title, c.messages, c.skipped) for c in loaded] == [
        ("rows #1", MESSAGES, {}),
        ("rows #2", MESSAGES, {}),
    ]


def test_a_streamed_array_that_is_cut_off_is_refused(monkeypatch):
    monkeypatch.setattr(records, "STREAMED_BYTES", 10)
    with pytest.raises(FormatError, match="after item 1: expected JSON"):
        loads(f"[{ROW},{ROW[:30]}".encode(), "export.json")


def test_a_log_that_was_pretty_printed_loads():
    text = "\n".join(json.dumps(message, indent=2) for message in MESSAGES)
    assert loads(text.encode(), "log.jsonl")[0].messages == MESSAGES


def test_a_packed_log_loads_alone_in_a_folder_and_in_a_zip(tmp_path):
    packed = zstd.compress(ROW.encode())
    (tmp_path / "old.jsonl.zst").write_bytes(packed)
    for loaded in (load(tmp_path), loads(zipped({"old.jsonl.zst": packed}), "logs.zip")):
        assert [(c.title, c.messages) for c in loaded] == [("old", MESSAGES)]
    for damaged in (packed[:-5], packed[:4] + b"\xff" * 30):
        with pytest.raises(FormatError, match="old: cannot be unpacked"):
            loads(damaged, "old")


def test_lines_can_be_messages_or_arrays_of_them(read):
    assert read(*MESSAGES).messages == MESSAGES
    assert len(loads(f"{json.dumps(MESSAGES)}\n".encode() * 3, "rows.jsonl")) == 3


@pytest.mark.parametrize("row", [ROW.encode(), json.dumps(json.loads(ROW)).encode()])
def test_a_last_line_cut_at_any_byte_is_skipped_and_counted(row):
    for end in range(1, len(row)):
        (conversation,) = loads(row + b"\n" + row[:end], "log.jsonl")
        assert conversation.skipped == {"half-written last line": 1}


@pytest.mark.parametrize(
    ("data", "error"),
    [
        (b"", "expected a conversation, found an empty file"),
        (b"Dear diary, today", "line 1: expected JSON, found 'Dear diary"),
        (f"{ROW}\n{ROW[:20]}\n{ROW}".encode(), "line 2: expected JSON"),
        (f"[{ROW},\n{ROW[:20]}".encode(), "line 2: expected JSON"),
        (f"{ROW}\n{ROW[:-1]},}}\n".encode(), "line 2: expected JSON"),
        (f"[{ROW}\n".encode(), "line 2: expected JSON, found no more text"),
        (b'{\n"a": "caf\xe9"}', "line 2: expected JSON text in UTF-8"),
        (b'{"name": "app"}', r"expected messages with .* found an object with the keys \['name'\]"),
        (b'{"messages": []}', "expected at least one message"),
        (b"[" * 1_000_000, "line 1: expected JSON nested at most 100 deep"),
        (b'{"a":' * 101 + b"1" + b"}" * 101, "line 1: expected JSON nested at most 100 deep"),
        (b"9" * 5000, "line 1: expected a shorter number"),
        (zipped({"a.json": ROW})[:-30], "expected a complete zip archive"),
        (zipped({"a.txt": ROW}), "expected a JSON file of conversations in the zip"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_gets_its_name_the_place_and_what_was_expected(data, error):
    with pytest.raises(FormatError, match=f"^bad.json: {error}"):
        loads(data, "bad.json")


def test_a_missing_file_is_a_format_error(tmp_path):
    with pytest.raises(FormatError, match=r"gone\.json: cannot be read: No such file"):
        load(tmp_path / "gone.json")


def test_the_size_limit_covers_what_a_zip_inflates_to(monkeypatch):
    monkeypatch.setattr(records, "MAX_BYTES", 5000)
    padded = ROW + " " * 5000
    for data in (padded.encode(), zipped({"a.json": padded}), zstd.compress(padded.encode())):
        with pytest.raises(FormatError, match="at most 5,000 bytes"):
            loads(data, "big")


def test_an_export_loads_as_downloaded(tmp_path):
    members = {
        "conversations-000.json": f"[{ROW}]",
        "conversations-001.json": f"[{ROW}]",
        "user.json": '{"id": "u"}',
        "message_feedback.json": "[]",
        "chat.html": "<html>",
        "__MACOSX/._user.json": "junk",
    }
    (tmp_path / "export.zip").write_bytes(zipped(members))
    loaded = load(tmp_path / "export.zip")
    assert [c.skipped for c in loaded] == [{"other file in the zip": 3}, {}]


def test_a_broken_file_does_not_stop_a_folder(tmp_path, caplog):
    for name in ("a.json", "b/c.JSONL", ".hidden.json", ".git/d.json", "notes.txt"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("{" if name == "a.json" else ROW, encoding="utf-8")
    assert files(tmp_path) == [tmp_path / "a.json", tmp_path / "b/c.JSONL"]
    assert [isinstance(result, FormatError) for result in scan(tmp_path)] == [True, False]
    assert [c.title for c in load(tmp_path)] == ["c"]
    assert [(r.name, "a.json" in r.message) for r in caplog.records] == [("mosaic", True)]


def test_a_folder_where_nothing_loads_is_an_error(tmp_path):
    with pytest.raises(FormatError, match="in the folder, found none"):
        load(tmp_path)
    for name in ("a.json", "b.json"):
        (tmp_path / name).write_text("{")
    with pytest.raises(FormatError, match="none of 2 files loads"):
        load(tmp_path)
