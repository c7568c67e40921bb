package dev.espalier.assertj;

import dev.espalier.EspalierException;
import java.util.List;
import java.util.function.Function;
import org.assertj.core.api.AbstractAssert;
import org.jspecify.annotations.Nullable;

/**
 * What Espalier's assertions share: a name or path that leads nowhere is a failed assertion.
 *
 * @param <S> the type of the assertion itself
 * @param <A> the type of the value under test
 */
public abstract class EspalierAssert<S extends EspalierAssert<S, A>, A> extends AbstractAssert<S, A> {
    EspalierAssert(@Nullable A actual, Class<?> selfType) {
        super(actual, selfType);
    }

    /** Asks the value under test for a part of it, and fails with Espalier's message if that is refused. */
    final <T> T find(Function<A, T> question) {
        isNotNull();
        try {
            return question.apply(actual);
        } catch (EspalierException e) {
            AssertionError failure = failure("%s", e.getMessage());
            failure.addSuppressed(e);
            throw failure;
        }
    }

    final S expectSame(String what, List<String> expected, List<String> found) {
        if (!expected.equals(found)) {
            throw failure("%s differ %s", what, LineDiff.of(expected, found));
        }
        return myself;
    }

    /** Hands the description given with {@code as} on to an assertion about a part. */
    final <T extends EspalierAssert<T, ?>> T described(T part) {
        return info.hasDescription() ? part.as(info.description()) : part;
    }
}
