package dev.espalier.parse.internal.run;

import dev.espalier.Framing;
import dev.espalier.ReadLimits;
import dev.espalier.parse.report.OnProblem;
import dev.espalier.parse.report.Progress;
import java.nio.file.Path;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The options of a flattener; its builder documents them. */
public record RunSettings(
        OnProblem badValues,
        OnProblem unknownContent,
        OnProblem badSources,
        ReadLimits limits,
        Framing framing,
        boolean keepsComments,
        int batchRows,
        long batchBytes,
        int threads,
        @Nullable Executor executor,
        int chunkBytes,
        Path temporaryFolder,
        Consumer<Progress> progress) {
    public boolean rejects() {
        return badValues == OnProblem.REJECT || unknownContent == OnProblem.REJECT || badSources == OnProblem.REJECT;
    }
}
