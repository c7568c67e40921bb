package dev.espalier.build;

import dev.espalier.DocumentFormat;
import dev.espalier.OutputOptions;
import dev.espalier.ReadLimits;
import dev.espalier.ScratchSpace;
import dev.espalier.build.internal.hierarchy.index.SortSpace;
import dev.espalier.build.internal.write.MarkupInserter;
import dev.espalier.internal.threads.Workers;
import dev.espalier.internal.tokenizer.XmlName;
import dev.espalier.internal.xml.DocumentValidator;
import java.nio.file.Path;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a {@link HierarchyBuilder.Builder} has collected. */
record BuildSettings(
        DocumentFormat format,
        OutputOptions output,
        @Nullable XmlName wrapper,
        DocumentValidator.@Nullable Factory validators,
        int maxFaults,
        boolean checksOccurrences,

        ReadLimits limits,
        Supplier<MarkupInserter> fragments,
        long memoryBudget,
        Path temporaryFolder,
        int threads,
        @Nullable Executor executor) {

    @Nullable
    DocumentValidator newValidator() {
        return validators == null ? null : validators.create(maxFaults, "At %s: The document would not be valid. ");
    }

    BuildSettings withOutput(OutputOptions options) {
        return new BuildSettings(
                format,
                options,
                wrapper,
                validators,
                maxFaults,
                checksOccurrences,
                limits,
                fragments,
                memoryBudget,
                temporaryFolder,
                threads,
                executor);
    }

    SortSpace newSpill() {
        return new SortSpace(memoryBudget, ScratchSpace.in(temporaryFolder));
    }

    Workers newWorkers() {
        return new Workers("espalier-build", threads, executor);
    }
}
