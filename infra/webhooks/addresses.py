"""Which addresses are public.

The ranges are those of IANA's special-purpose registries. They are listed here because `is_global`
in `ipaddress` answers differently from one Python to the next.
"""

from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Final

_RESERVED: Final = [
    ip_network(each)
    for each in (
        *("0.0.0.0/8", "10.0.0.0/8", "100.64.0.0/10", "127.0.0.0/8", "169.254.0.0/16"),
        *("172.16.0.0/12", "192.0.0.0/24", "192.0.2.0/24", "192.88.99.0/24", "192.168.0.0/16"),
        *("198.18.0.0/15", "198.51.100.0/24", "203.0.113.0/24", "224.0.0.0/3"),
        *("2001::/23", "2001:db8::/32", "3ffe::/16", "3fff::/20"),
    )
]
_NAT64: Final = ip_network("64:ff9b::/96")
_GLOBAL_UNICAST: Final = ip_network("2000::/3")


def is_public(address: str) -> bool:
    ip = ip_address(address)
    if isinstance(ip, IPv6Address):
        translated = IPv4Address(ip.packed[-4:]) if ip in _NAT64 else None
        if within := ip.ipv4_mapped or ip.sixtofour or translated:
            return is_public(str(within))
        if ip not in _GLOBAL_UNICAST:
            return False
    return not any(ip in each for each in _RESERVED)
