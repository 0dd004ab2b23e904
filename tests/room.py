"""A real `regretlab serve` on loopback, and clients that speak to it as a browser does."""

import asyncio
import re
import signal
import subprocess
import sys
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from pathlib import Path

import aiohttp

SECONDS_TO_A_HANG = 120
_ESCAPES = re.compile(r"\x1b\[[0-9;?$]*[a-zA-Z]")


@dataclass
class Served:
    process: subprocess.Popen
    url: str
    code: str
    folder: Path


@contextmanager
def serving(folder, *arguments, port=0):
    command = [sys.executable, "-m", "regretlab_tui", "serve", "--data", folder, "--port", port]
    words = list(map(str, (*command, *arguments)))
    with subprocess.Popen(words, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            said = ""
            while not (code := re.search(r"Join code: (\S+)", said)):
                line = process.stdout.readline()
                assert line, said
                said += line
            yield Served(process, re.search(r"http://\S+", said)[0], code[1], folder)
        finally:
            process.send_signal(signal.SIGINT)


def client(url):
    return aiohttp.ClientSession(url, cookie_jar=aiohttp.CookieJar(unsafe=True))


@asynccontextmanager
async def joined(url, code, **who):
    async with client(url) as browser:
        async with browser.post("/", data={"code": code, **who}) as reply:
            assert 'id="code"' in await reply.text()
        yield browser


async def personal_code(browser):
    async with browser.get("/") as reply:
        return re.search('id="code">(.*?)<', await reply.text())[1]


class Tab:
    def __init__(self, socket):
        self.socket, self.notices = socket, []

    @classmethod
    async def open(cls, browser, size=(80, 24)):
        return cls(await browser.ws_connect("/ws?width={}&height={}".format(*size)))

    async def type(self, keys):
        await self.socket.send_json(["stdin", keys])

    async def expect(self, text):
        """Read until this is drawn."""
        drawn = ""
        while text not in _ESCAPES.sub("", drawn):
            drawn += await self._read(drawn)

    async def download_key(self):
        while not self.notices:
            await self._read("")
        return self.notices.pop()[1]

    async def goodbye(self):
        async with asyncio.timeout(SECONDS_TO_A_HANG):
            async for _ in self.socket:
                pass
        return self.socket.close_code

    async def _read(self, so_far):
        message = await self.socket.receive(SECONDS_TO_A_HANG)
        if message.type is aiohttp.WSMsgType.TEXT:
            self.notices.append(message.json())
            return ""
        assert message.type is aiohttp.WSMsgType.BINARY, (message, _ESCAPES.sub("", so_far))
        return message.data.decode()


def processes_in(folder):
    """The ids of those that work within it. It needs Linux."""
    links = Path("/proc").glob("[0-9]*/cwd")
    return [int(link.parent.name) for link in links if _is_within(link, folder)]


def _is_within(link, folder):
    try:
        return link.readlink().is_relative_to(folder)
    except OSError:
        return False


async def eventually(condition):
    async with asyncio.timeout(SECONDS_TO_A_HANG):
        while not condition():
            await asyncio.sleep(0.05)
