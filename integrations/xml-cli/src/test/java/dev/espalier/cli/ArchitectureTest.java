package dev.espalier.cli;

import dev.espalier.manual.Architecture;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    @Test
    void packagesHaveNoCyclesAndUseOnlyThePublicApi() {
        Architecture.check("cli", "jdbc", "assertj");
    }
}
