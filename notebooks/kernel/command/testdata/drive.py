"""Drives the installed kernel through jupyter_client, as a front end does."""

import base64
import statistics
import time
import unittest
from typing import Any

from jupyter_client.blocking.client import BlockingKernelClient
from jupyter_client.manager import KernelManager, start_new_kernel

TIMEOUT = 120
Content = dict[str, Any]


class KernelTest(unittest.TestCase):
    manager: KernelManager
    client: BlockingKernelClient

    @classmethod
    def setUpClass(cls) -> None:
        start = time.perf_counter()
        cls.manager, cls.client = start_new_kernel(kernel_name="isogloss")
        print(f"ready after {time.perf_counter() - start:.2f} s")

    @classmethod
    def tearDownClass(cls) -> None:
        cls.client.stop_channels()
        cls.manager.shutdown_kernel()

    def execute(self, code: str, interrupt: bool = False) -> dict[str, list[Content]]:
        """Returns a cell's messages by type. Can interrupt it at its first print."""
        seen: dict[str, list[Content]] = {}

        def keep(message: Content) -> None:
            if interrupt and message["msg_type"] == "stream" and "stream" not in seen:
                self.manager.interrupt_kernel()
            seen.setdefault(message["msg_type"], []).append(message["content"])

        self.client.execute_interactive(
            code, output_hook=keep, timeout=TIMEOUT, stop_on_error=False
        )
        return seen

    def value(self, code: str, kind: str = "text/plain") -> str:
        seen = self.execute(code)
        self.assertEqual(seen.get("error"), None)
        return str(seen["execute_result"][0]["data"][kind])

    def test_state_and_rerun(self) -> None:
        self.execute("total := 1")
        cell = 'import "strconv"\nfunc two() int { return 2 }\ntotal *= two()\n'
        for want in ["2", "4"]:
            self.assertEqual(self.value(cell + "strconv.Itoa(total)"), want)

    def test_error_shows_its_line(self) -> None:
        cell = "var counts map[string]int\nif true {\n\tcounts[`a`]++\n}"
        [error] = self.execute(cell)["error"]
        self.assertIn("line 3: counts[`a`]++", "\n".join(error["traceback"]))
        self.assertEqual(self.value("len(counts)"), "0")

    def test_output_streams_until_interrupt(self) -> None:
        self.execute('import "fmt"\nkept := 7')
        seen = self.execute('for { fmt.Println("é") }', interrupt=True)
        self.assertEqual(seen["error"][0]["ename"], "interrupted")
        self.assertEqual({c for s in seen["stream"] if s["name"] == "stdout" for c in s["text"]}, {"é", "\n"})
        self.assertLess(sum(len(s["text"]) for s in seen["stream"]), 20_000)
        self.assertEqual(self.value("kept"), "7")

    def test_standard_error(self) -> None:
        seen = self.execute('import ("fmt"; "os")\nfmt.Fprint(os.Stderr, "careful")')
        self.assertEqual(seen["stream"], [{"name": "stderr", "text": "careful"}])

    def test_rich_output(self) -> None:
        self.execute(
            'import "github.com/isogloss/isogloss/notebooks/lab"\n'
            'words := lab.FromRecords([][]string{{"word", "n"}, {"nan", "2"}})'
        )
        kept = 'words.Filter(func(r lab.Row) bool { return r.Float("n") > 1 })'
        self.assertIn(">nan</td>", self.value(kept, "text/html"))
        [shown] = self.execute('Display(words.Bar("word", "n"))')["display_data"]
        self.assertIn("<svg", shown["data"]["image/svg+xml"])
        self.assertEqual(base64.b64decode(shown["data"]["image/png"])[1:4], b"PNG")
        self.assertAlmostEqual(shown["metadata"]["image/png"]["width"], 6 * 96, delta=1)
        [error] = self.execute('words.Select("wrod")')["error"]
        self.assertEqual(
            error["evalue"], 'no column is named "wrod"; choose from word, n'
        )

    def test_gonum(self) -> None:
        mean = 'import "gonum.org/v1/gonum/stat"\nstat.Mean([]float64{1, 2}, nil)'
        self.assertEqual(self.value(mean), "1.5")
        cell = (
            'import ("gonum.org/v1/plot"; "gonum.org/v1/plot/plotter")\n'
            "p := plot.New()\n"
            "line, err := plotter.NewLine(plotter.XYs{{X: 0, Y: 1}, {X: 1, Y: 3}})\n"
            "p.Add(line)\np"
        )
        self.assertEqual(base64.b64decode(self.value(cell, "image/png"))[1:4], b"PNG")

    def test_completion(self) -> None:
        self.execute('import "strings"')
        reply = self.client.complete("strings.ToU", reply=True, timeout=TIMEOUT)
        self.assertEqual(reply["content"]["matches"], ["ToUpper", "ToUpperSpecial"])

    def test_gophernotes_conventions(self) -> None:
        self.assertEqual(self.value('display.HTML("<hr>")', "text/html"), "<hr>")
        self.assertEqual(self.execute("$ echo aye")["stream"][0]["text"], "aye\n")
        self.assertIn("%cd", self.execute("%help")["stream"][0]["text"])
        reply = self.client.execute(
            "n := 6", user_expressions={"a": "n * 7", "b": "m"}, reply=True
        )
        values = reply["content"]["user_expressions"]
        self.assertEqual(values["a"]["data"], {"text/plain": "42"})
        self.assertEqual(values["b"]["evalue"], "undefined: m")

    def test_many_cells_in_a_row(self) -> None:
        times = []
        for i in range(50):
            start = time.perf_counter()
            self.assertEqual(self.value(f"x := {i}\nx + 1"), str(i + 1))
            times.append(1000 * (time.perf_counter() - start))
        print(
            f"a cell: median {statistics.median(times):.0f} ms, most {max(times):.0f} ms"
        )


if __name__ == "__main__":
    unittest.main()
