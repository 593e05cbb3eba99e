"""Who gets in: only a browser on this computer that has followed the link, and only our pages."""

import secrets
from dataclasses import dataclass, field

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from giramazzo.translation import MARKS, _, speaking

HOST = "127.0.0.1"
_HEADERS = {
    "content-security-policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "x-content-type-options": "nosniff",
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",
    "cache-control": "no-store",
}


@dataclass(frozen=True)
class Keys:
    port: int
    token: str = field(default_factory=secrets.token_urlsafe)
    session: str = field(default_factory=secrets.token_urlsafe)

    @property
    def link(self) -> str:
        return f"http://{HOST}:{self.port}/?token={self.token}"

    @property
    def cookie(self) -> str:
        """A browser shares its cookies among all the ports of a host."""
        return f"giramazzo-{self.port}"

    @property
    def hosts(self) -> list[str]:
        """A fixed list: under DNS rebinding, Host and Origin agree with each other."""
        ports = [f":{self.port}", *[""] * (self.port == 80)]
        return [name + port for name in (HOST, "localhost") for port in ports]


def _is(given: str | None, secret: str) -> bool:
    return secrets.compare_digest((given or "").encode(errors="replace"), secret.encode())


def _refusal() -> Response:
    """In every language, since the settings are not a stranger's to know."""
    said = []
    for lang in MARKS:
        with speaking(lang):
            said.append(_("Open the workbench by the link in the window where you started it."))
    return PlainTextResponse("\n\n".join(said), 403)


@dataclass(frozen=True)
class Guard:
    app: ASGIApp
    keys: Keys

    def _answerer(self, request: Request) -> ASGIApp:
        keys, is_change = self.keys, request.method not in ("GET", "HEAD")
        if request.headers.get("host") not in keys.hosts:
            return _refusal()
        if is_change and request.headers.get("origin") not in [f"http://{x}" for x in keys.hosts]:
            return _refusal()
        if not is_change and _is(request.query_params.get("token"), keys.token):
            welcome = RedirectResponse("/", 303)
            welcome.set_cookie(keys.cookie, keys.session, httponly=True, samesite="lax")
            return welcome
        return self.app if _is(request.cookies.get(keys.cookie), keys.session) else _refusal()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                for name, value in _HEADERS.items():
                    MutableHeaders(scope=message).setdefault(name, value)
            await send(message)

        await self._answerer(Request(scope))(scope, receive, with_headers)
