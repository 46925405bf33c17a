"""Runs one lit file without starting lit itself each time."""

import functools
import os

import lit.discovery
import lit.LitConfig
import lit.Test

from harness import TESTS


@functools.cache
def _suite(tool):
    lit_config = lit.LitConfig.LitConfig(
        progname="lit",
        path=[],
        diagnostic_level="warning",
        useValgrind=False,
        valgrindLeakCheck=False,
        valgrindArgs=[],
        noExecute=False,
        debug=False,
        isWindows=os.name == "nt",
        order="lexical",
        params={"tool": tool} if tool else {},
    )
    suite, _ = lit.discovery.getTestSuite(str(TESTS), lit_config, {})
    return lit_config, suite


def run_lit_file(path, tool=None, root=TESTS):
    """lit's result for a file under `root`, with `tool` standing in for padopt if it is given."""
    lit_config, suite = _suite(tool)
    suite = lit.Test.TestSuite(suite.name, str(root), suite.exec_root, suite.config)
    parts = path.relative_to(root).parts
    config = lit.discovery.getLocalConfig(suite, parts[:-1], lit_config, {})
    test = lit.Test.Test(suite, parts, config)
    test.setResult(config.test_format.execute(test, lit_config))
    return test.result
