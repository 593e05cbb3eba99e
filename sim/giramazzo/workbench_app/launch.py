"""`workbench`: take the folder and a port, give the link, and serve until Ctrl-C."""

import os
import socket
import threading
import webbrowser
from contextlib import closing
from typing import TYPE_CHECKING, Unpack

from giramazzo.api.common.option_checks import whole_number
from giramazzo.api.common.option_declarations import Out, WorkbenchOptions
from giramazzo.api.common.signatures import public
from giramazzo.errors import InputError, tell
from giramazzo.invocation import for_caller
from giramazzo.settings.error_wording import cause_of
from giramazzo.translation import ENGLISH, NOT_GIVEN, _, language, speaking
from giramazzo.workbench_app.folder import Folder
from giramazzo.workbench_app.guard import HOST, Keys

if TYPE_CHECKING:
    import uvicorn

# After a restart, a tab that was left open finds it again.
_USUAL_PORT = 8427


def _listening(port: int | str | None) -> socket.socket:
    chosen = _USUAL_PORT if port is None else whole_number("--port", port, 0, 65535)
    try:
        return socket.create_server((HOST, chosen))
    except OSError as error:
        if port is None:
            return socket.create_server((HOST, 0))
        message = _("Port {port} cannot be used ({cause}). Choose another, or leave out --port.")
        cause = os.strerror(error.errno) if error.errno else cause_of(error)
        raise InputError(for_caller(message).format(port=chosen, cause=cause)) from None


@public
def workbench(folder: Out = None, **options: Unpack[WorkbenchOptions]) -> None:
    """Serve the workbench on this computer alone, until Ctrl-C, and print its link.

    `folder` holds the versions of the rules and every result. By default it is `workbench`.
    """
    with (
        closing(_listening(options["port"])) as listener,
        Folder("workbench" if folder is None else folder) as home,
    ):
        import uvicorn

        from giramazzo.workbench_app.bench import Bench
        from giramazzo.workbench_app.site import site_of

        # Unless one is asked for, the language stays as it was last set there.
        is_asked = options["lang"] is not NOT_GIVEN or language() != ENGLISH
        keys = Keys(listener.getsockname()[1])
        with Bench(home, language() if is_asked else None) as bench:
            config = uvicorn.Config(
                site_of(bench, keys),
                log_level="error",
                lifespan="off",
                ws="none",
                proxy_headers=False,
                timeout_graceful_shutdown=1,
            )
            print(keys.link, flush=True)
            with speaking(bench.preferences.lang):
                words = _("The workbench is at this link. Leave this window open; Ctrl-C stops it.")
                tell(words)
            if options["browser"]:
                threading.Thread(target=webbrowser.open, args=[keys.link], daemon=True).start()
            _serve(uvicorn.Server(config), listener)


def _serve(server: "uvicorn.Server", listener: socket.socket) -> None:
    """In a thread of its own, so that Ctrl-C is ours to answer, in a notebook too."""
    thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
    thread.start()
    try:
        while thread.is_alive():
            thread.join(0.1)
    finally:
        server.should_exit = server.force_exit = True
        thread.join(0.25)
