"""Makes the benchmark archives, once, in a cache folder."""

import base64
import random
import sys
from pathlib import Path

STANDARD = ["typical", "text-heavy", "large"]
QQ_PICTURES = 36_000
QQ_HTML_SIZE = 200_000_000
QQ_LAST_WORD = "seaweed"


def standard(shared: Path, cache: Path, name: str) -> Path:
    """One of the three standard archives, or `huge`, which is ten times `large`."""
    path = cache / f"{name}.mhtml"
    if not path.exists():
        sys.path.insert(0, str(shared / "tools"))
        from make_benchmarks import archive

        shapes = {
            "typical": (1, 300_000, 9, 50_000, 70, 23_000),
            "text-heavy": (2, 18_000_000, 20, 450_000, 10, 2_000),
            "large": (3, 2_000_000, 49, 60_000, 4950, 28_600),
            "huge": (4, 20_000_000, 490, 60_000, 49_500, 28_600),
        }
        archive(str(cache), name, *shapes[name])
    return path


def qq_picture(number: int) -> bytes:
    return b"\xff\xd8\xff\xe0" + random.Random(number).randbytes(98_000)


def qq_name(number: int) -> str:
    return f"{number:08X}-0000-4000-8000-000000000000"


def qq(cache: Path) -> Path:
    """A chat export of 5 GB: one 7bit page of 200 MB with no location, then `{GUID}.dat` pictures."""
    path = cache / "chat.mht"
    if path.exists():
        return path
    boundary = b"----=_NextPart_20260101_0000_0000.0000"
    row = (
        "<tr><td><div style=color:#42B475><div style=float:left>小明</div>12:00:00</div>"
        "<div><font size=2>今天的潮水很低，我们去看海葵吧。</font>{}</div></td></tr>\r\n"
    )
    filler = row.format("").encode()
    with open(path, "wb") as out:
        out.write(b"From: <Save by Tencent MsgMgr>\r\nSubject: Tencent IM Message\r\nMIME-Version: 1.0\r\n")
        out.write(
            b'Content-Type:multipart/related;\r\n\tcharset="utf-8"\r\n\ttype="text/html";\r\n\tboundary="'
            + boundary
            + b'"\r\n'
        )
        out.write(
            b"\r\n--"
            + boundary
            + b"\r\nContent-Type: text/html\r\nContent-Transfer-Encoding:7bit\r\n\r\n<html><body><table>"
        )
        for number in range(QQ_PICTURES):
            out.write(filler * (QQ_HTML_SIZE // QQ_PICTURES // len(filler)))
            out.write(row.format(f'<IMG src="{{{qq_name(number)}}}.dat">').encode())
        out.write(row.format(QQ_LAST_WORD).encode() + b"</table></body></html>\r\n")
        for number in range(QQ_PICTURES):
            headers = (
                "Content-Type:image/jpeg\r\nContent-Transfer-Encoding:base64\r\n"
                f"Content-Location:{{{qq_name(number)}}}.dat"
            )
            out.write(b"\r\n--" + boundary + f"\r\n{headers}\r\n\r\n".encode())
            out.write(base64.encodebytes(qq_picture(number)).replace(b"\n", b"\r\n"))
        out.write(b"\r\n--" + boundary + b"--\r\n")
    return path
