package dev.espalier.spark.internal.input;

import dev.espalier.DataException;
import dev.espalier.EspalierException;
import dev.espalier.LimitException;
import dev.espalier.Location;
import dev.espalier.SchemaException;
import dev.espalier.Setting;
import dev.espalier.SyntaxException;
import java.util.Optional;
import java.util.function.Supplier;

/** Has errors name Spark's options, and leave out advice that Spark cannot take. */
public final class Advice {
    private Advice() {}

    public static <T> T inSparksWords(Supplier<T> work) {
        try {
            return work.get();
        } catch (EspalierException e) {
            String reason = Setting.respell(
                    e.reason(),
                    (setting, value) -> Optional.of(setting)
                            .filter(Options.OFFERED::contains)
                            .map(offered -> "option " + offered + (value.isEmpty() ? "" : "=" + value)));
            throw reason.equals(e.reason()) ? e : reworded(e, reason);
        }
    }

    private static EspalierException reworded(EspalierException error, String reason) {
        Location place = error.location().orElse(null);
        if (error instanceof DataException) {
            return new DataException(place, reason, error.getCause());
        } else if (error instanceof SchemaException) {
            return new SchemaException(place, reason, error.getCause());
        } else if (error instanceof LimitException) {
            return new LimitException(place, reason);
        } else if (error instanceof SyntaxException && place != null) {
            return new SyntaxException(place, reason, error.getCause());
        }
        return new EspalierException(place, reason, error.getCause());
    }
}
