"""Time every page, sheet and button over HTTP: `python -m benchmarks.pages HOME`."""

import argparse
import re
import sys
from collections import Counter
from pathlib import Path

from benchmarks import running


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("home", type=Path, help="a site that benchmarks.jobs made")
    parser.add_argument("--only", default="", help="a pattern for journeys' names, as 'shop|plan'")
    parser.add_argument("--people", nargs="+", choices=["new", "typical", "heavy"])
    parser.add_argument("--runs", type=int, default=20, help="of each click, for each person")
    parser.add_argument("--quick", action="store_const", const=3, dest="runs", help="3 runs")
    parser.add_argument("--profile", action="store_true", help="print cProfile's view instead")
    parser.add_argument("--port", type=int, default=running.PORT)
    return parser.parse_args()


def time_pages(server: running.Server, options: argparse.Namespace) -> Counter[str]:
    from benchmarks import browsing, people, timing

    make_browser = browsing.ProfiledBrowser if options.profile else browsing.Browser
    report = timing.print_profiles if options.profile else timing.print_timings
    groups = (
        (options.people or people.KINDS, timing.FOR_EVERY_KIND),
        (["administrator"], timing.FOR_ONE),
    )
    failures, visited = Counter(), set()
    with people.tidied_away():
        for kinds, every in groups:
            if not (journeys := [j for j in every if re.search(options.only, j.__name__)]):
                continue
            browsers = {
                kind: make_browser(server, people.make_account(kind), seed)
                for seed, kind in enumerate(kinds)
            }
            for kind, browser in browsers.items():
                browser.post("", None, "plan_week", browser.today)
                print(f"{kind}: {people.history_of(browser.account).count():,} ratings", end=". ")
            print("\n")
            failures += timing.run(browsers, journeys, options.runs)
            report(browsers)
            print(f"Server memory by now: {server.memory()}.\n", flush=True)
            visited.update(*(browser.visited for browser in browsers.values()))
    if not visited:
        names = [journey.__name__ for _, every in groups for journey in every]
        sys.exit(f"No journey matches. They are: {', '.join(names)}.")
    if not options.only and (missed := sorted(set(timing.url_names()) - visited)):
        print(
            f"Warning: not timed, besides some of Django's own admin pages: {', '.join(missed)}.\n"
        )
    return failures


def main() -> None:
    options = _options()
    running.open_database(options.home)
    with running.serving(options.home, options.port) as server:
        print(f"Ready in {server.seconds_to_start:.1f} s with {server.memory()}.")
        print(
            f"Milliseconds over {options.runs} runs: median / 95th percentile (median CPU time of "
            "the server). Bold is over the budget, or over twice it at the 95th percentile.\n"
        )
        failures = time_pages(server, options)
    for failure, count in failures.items():
        print(f"- Failed {count} times, and left out: {failure}")
    print(running.conditions())
    sys.exit(1 if failures else 0)


if __name__ == "__main__":
    main()
