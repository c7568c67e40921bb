package dev.espalier.parse.internal.objects;

import dev.espalier.internal.binding.ObjectMaker;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How the rows of a table become objects.
 *
 * @param properties how many the class has
 * @param slots for each column but the last, which is the row's own element, the property that it fills
 * @param rule reads the other properties, if there are any, from that element
 */
public record ObjectSpec(
        ObjectMaker maker,
        int properties,
        List<Integer> slots,
        @Nullable ClassRule rule) {}
