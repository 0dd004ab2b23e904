"""What `serve` prints: the address and the code, large enough to project."""

import shutil

import ifaddr
from pyfiglet import figlet_format

_EVERY_ADDRESS = ("0.0.0.0", "::")


def addresses(host: str, port: int) -> list[str]:
    """For a server that listens everywhere, each address that another computer might use."""
    hosts = [host]
    if host in _EVERY_ADDRESS:
        own = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
        outward = (
            ip for ip in own if isinstance(ip, str) and not ip.startswith(("127.", "169.254"))
        )
        hosts = list(outward) or ["127.0.0.1"]
    return [f"[{name}]:{port}" if ":" in name else f"{name}:{port}" for name in hosts]


def in_large_print(address: str, code: str) -> str:
    width = shutil.get_terminal_size().columns
    address_font = "ansi_regular" if width >= 8 * len(address) else "future"
    lines = (figlet_format(address, address_font, width=width), figlet_format(code, "ansi_regular"))
    return "\n\n".join(text.rstrip() for text in lines)
