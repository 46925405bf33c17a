"""lit's shell tests, with the rule for which of them also run against mlir-opt."""

import lit.formats
import lit.Test

from harness import ORACLE_FOLDERS, deliberate_difference, is_for_jaxlib


class MlirTest(lit.formats.ShTest):
    def __init__(self, against_oracle):
        super().__init__()
        self.against_oracle = against_oracle

    def execute(self, test, lit_config):
        if self.against_oracle:
            if test.path_in_suite[0] not in ORACLE_FOLDERS:
                return lit.Test.Result(lit.Test.UNSUPPORTED, "tests padopt's own features")
            path = test.getSourcePath()
            if (
                reason := deliberate_difference(path)
                or is_for_jaxlib(path) * "its oracle is jaxlib"
            ):
                return lit.Test.Result(lit.Test.UNSUPPORTED, f"differs: {reason}")
        return super().execute(test, lit_config)
