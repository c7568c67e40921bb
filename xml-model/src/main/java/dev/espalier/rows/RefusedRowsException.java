package dev.espalier.rows;

import dev.espalier.DataException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link RowSink} throws for sound rows that its target cannot hold, such as text that is too long for its
 * column. A run treats them as bad data and names their source.
 */
public final class RefusedRowsException extends DataException {
    private static final long serialVersionUID = 1L;

    /**
     * A cell that cannot be held.
     *
     * @param row its row in the batch
     * @param column its column in the batch's group
     * @param reason what is wrong with it and what to do, in whole sentences
     */
    public record RefusedValue(int row, int column, String reason) {}

    private final transient List<RefusedValue> values;

    /**
     * Refuses some cells of a batch, none of whose rows the sink has taken. They follow the policy for bad values: if
     * the run goes on, the sink gets the batch again with nulls in their place.
     */
    public RefusedRowsException(List<RefusedValue> values) {
        super(values.get(0).reason());
        this.values = List.copyOf(values);
    }

    /** Refuses the whole source, from {@code accept} or {@code commit}. It follows the policy for bad sources. */
    public RefusedRowsException(String reason, @Nullable Throwable cause) {
        super(null, reason, cause);
        this.values = List.of();
    }

    /** Returns the cells, or none if the whole source is refused. */
    public List<RefusedValue> values() {
        return Objects.requireNonNullElse(values, List.of());
    }
}
