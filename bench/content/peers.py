"""Extracts pages with a Python peer. It reads and writes as extractor.ts does."""

import json
import sys
import time
from typing import Any


def with_trafilatura(html: str, url: str) -> dict[str, Any]:
    import trafilatura

    found = trafilatura.bare_extraction(html, url=url or None, with_metadata=True, include_comments=False)
    return {"text": found.text, "authors": found.author, "published": found.date} if found else {}


def with_rs_trafilatura(html: str, url: str) -> dict[str, Any]:
    import rs_trafilatura

    found = rs_trafilatura.extract(html, url=url or None)
    return {"text": found.main_content, "authors": found.author, "published": found.date}


extract = {"Trafilatura": with_trafilatura, "rs-trafilatura": with_rs_trafilatura}[sys.argv[1]]
for line in sys.stdin:
    page = json.loads(line)
    start = time.perf_counter()
    try:
        fields = extract(page["html"], page["url"])
    except (KeyboardInterrupt, ImportError):
        raise
    except BaseException:  # A panic in Rust is no Exception.
        fields = {}
    print(json.dumps({**fields, "ms": 1000 * (time.perf_counter() - start)}), flush=True)
