package dev.espalier.schema;

import static dev.espalier.schema.Samples.saved;
import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.LimitException;
import dev.espalier.ReadLimits;
import dev.espalier.SchemaLimits;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The saved file holds the graph, the names and all statistics, so comparing it compares everything. */
class SampleOrderTest {
    private static final SchemaLimits ROOMY = new SchemaLimits(99_999, 99_999, 99_999, 999, 1, 1);
    private static final List<String> VALUES = List.of("", "1", "2.5", "007", " ", "true", "2024-07-01", "word");

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void neitherTheOrderOfSamplesNorWhenPathsAreMergedMakesADifference(boolean json) {
        int mergedEarly = 0;
        for (int seed = 0; seed < 120; seed++) {
            Random random = new Random(seed);
            int names = 2 + random.nextInt(5);
            List<String> samples = new ArrayList<>();
            for (int i = 0; i < 4; i++) {
                samples.add(json ? object(random, names, 5) : element(random, "r", names, 5));
            }
            HierarchicalSchema schema = infer(samples, ReadLimits.DEFAULT);
            String expected = saved(schema);
            Collections.shuffle(samples, random);
            assertThat(saved(infer(samples, ReadLimits.DEFAULT)))
                    .as("seed %d", seed)
                    .isEqualTo(expected);
            assertThat(saved(Samples.reloaded(schema)))
                    .as("seed %d reloaded", seed)
                    .isEqualTo(expected);
            try {
                // A low limit forces merges in the middle of documents.
                assertThat(saved(infer(samples, ReadLimits.DEFAULT.withMaxNames(120))))
                        .as("seed %d merged early", seed)
                        .isEqualTo(expected);
                mergedEarly++;
            } catch (LimitException tooManyPaths) {
                assertThat(tooManyPaths).hasMessageContaining("distinct paths");
            }
        }
        assertThat(mergedEarly).isGreaterThan(40);
    }

    private static HierarchicalSchema infer(List<String> samples, ReadLimits limits) {
        return Samples.infer(samples.toArray(String[]::new))
                .limits(ROOMY)
                .readLimits(limits)
                .build();
    }

    private static String element(Random random, String name, int names, int depth) {
        StringBuilder xml =
                new StringBuilder("<" + name + " xmlns:p" + random.nextInt(3) + "='urn:" + random.nextInt(3) + "'");
        xml.append(random.nextInt(4) == 0 ? " a" + random.nextInt(2) + "='" + value(random) + "'>" : ">");
        int children = depth == 0 ? 0 : random.nextInt(4);
        for (int i = 0; i < children; i++) {
            xml.append(element(random, "e" + random.nextInt(names), names, depth - 1));
        }
        return xml + (children == 0 || random.nextInt(6) == 0 ? value(random) : "") + "</" + name + ">";
    }

    private static String object(Random random, int names, int depth) {
        StringJoiner members = new StringJoiner(",", "{", "}");
        for (int i = depth == 0 ? 0 : random.nextInt(5); i > 0; i--) {
            String key = random.nextInt(4) == 0 ? "" + random.nextInt(20) : "k" + random.nextInt(names);
            members.add("'" + key + "':" + json(random, names, depth - 1));
        }
        return members.toString();
    }

    private static String json(Random random, int names, int depth) {
        return switch (random.nextInt(depth == 0 ? 3 : 9)) {
            case 0 -> "'" + value(random) + "'";
            case 1 -> List.of("1", "2.5", "1e3", "true").get(random.nextInt(4));
            case 2 -> List.of("null", "[]").get(random.nextInt(2));
            case 3 -> "[" + json(random, names, depth - 1) + "," + json(random, names, depth - 1) + "]";
            default -> object(random, names, depth);
        };
    }

    private static String value(Random random) {
        return VALUES.get(random.nextInt(VALUES.size()));
    }
}
