package dev.espalier.spark;

import dev.espalier.manual.Architecture;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    @Test
    void packagesHaveNoCyclesAndUseOnlyThePublicApi() {
        Architecture.check("spark");
    }
}
