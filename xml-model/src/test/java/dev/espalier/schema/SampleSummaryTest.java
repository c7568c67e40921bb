package dev.espalier.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.espalier.ReadLimits;
import dev.espalier.SchemaException;
import dev.espalier.Setting;
import dev.espalier.Settings;
import dev.espalier.Source;
import dev.espalier.sql.SqlType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SampleSummaryTest {
    private static final ReadLimits LIMITS = ReadLimits.DEFAULT;

    @Test
    void partsMergedInAnyOrderGiveTheSchemaOfAllSamples() {
        Random random = new Random(9);
        for (int round = 0; round < 200; round++) {
            boolean json = round % 2 == 0;
            List<Source> samples = Stream.generate(() -> json ? object(random, 3) : element(random, "r", 4))
                    .limit(5)
                    .map(Source::ofString)
                    .collect(Collectors.toCollection(ArrayList::new));
            HierarchicalSchema whole = HierarchicalSchema.fromSamples(samples).build();
            Collections.shuffle(samples, random);

            assertThat(HierarchicalSchema.fromSamples(oneByOne(samples, SampleSummary::of))
                            .build()
                            .groups())
                    .as("round %d", round)
                    .isEqualTo(whole.groups());
        }
    }

    @Test
    void threadsChangeNeitherTheSchemaNorTheError() {
        Random random = new Random(10);
        Settings threads = Settings.NONE.with(Setting.THREADS, List.of("3"));
        for (int round = 0; round < 30; round++) {
            List<Source> samples = Stream.generate(() -> Source.ofString(element(random, "r", 4)))
                    .limit(50)
                    .collect(Collectors.toCollection(ArrayList::new));
            assertThat(HierarchicalSchema.fromSamples(samples)
                            .settings(threads)
                            .build()
                            .groups())
                    .isEqualTo(HierarchicalSchema.fromSamples(samples).build().groups());

            Source bad =
                    Source.ofString(round % 2 == 0 ? "<r><broken>" : "<other/>").named("bad");
            Collections.fill(samples.subList(10 + round, samples.size()), bad);
            assertThatThrownBy(HierarchicalSchema.fromSamples(samples).settings(threads)::build)
                    .hasMessageStartingWith("bad")
                    .hasMessage(catchThrowable(HierarchicalSchema.fromSamples(samples)::build)
                            .getMessage());
        }
    }

    @Test
    void differentRootsAreRefusedUnlessBadSamplesAreSkipped() {
        List<Source> samples = List.of(
                Source.ofString("<a><x>1</x></a>").named("one"),
                Source.ofString("<b/>").named("two"),
                Source.ofString(" "),
                Source.ofString("<a><y/></a>"));
        SampleSummary summary = oneByOne(samples, SampleSummary::of);

        assertThatThrownBy(HierarchicalSchema.fromSamples(summary)::build)
                .isInstanceOf(SchemaException.class)
                .hasMessageStartingWith("two: The root is b, but in one it is a.");
        SampleSummary withBroken =
                summary.merge(SampleSummary.ofSound(List.of(Source.ofString("<a><z>")), LIMITS), LIMITS);
        assertThat(HierarchicalSchema.fromSamples(withBroken)
                        .skipBadSamples()
                        .build()
                        .toString())
                .contains("x", "y")
                .doesNotContain("z");
    }

    @Test
    void aSummaryUpdatesAnInferredSchema() {
        HierarchicalSchema first = HierarchicalSchema.fromSamples(Source.ofString("<a><x>1</x></a>"))
                .build();
        List<Source> more = List.of(Source.ofString("<a><y/><y/></a>"));

        assertThat(first.update(HierarchicalSchema.fromSamples(SampleSummary.of(more, LIMITS)))
                        .schema()
                        .groups())
                .hasSize(2)
                .isEqualTo(first.update(HierarchicalSchema.fromSamples(more))
                        .schema()
                        .groups());
    }

    @Test
    void aDecimalWithMoreThanTheUsualScaleGetsAColumnThatHoldsIt() {
        List<Source> samples = List.of(Source.ofString("<a>0.0006122107609236168</a>"), Source.ofString("<a>12.5</a>"));

        assertThat(List.of(
                        HierarchicalSchema.fromSamples(samples),
                        HierarchicalSchema.fromSamples(oneByOne(samples, SampleSummary::of))))
                .allSatisfy(schema -> assertThat(
                                SqlType.of(schema.build().columnAt("/a").type()).within38Digits())
                        .hasToString("NUMERIC(38,19)"));
    }

    private static SampleSummary oneByOne(
            List<Source> samples, BiFunction<List<Source>, ReadLimits, SampleSummary> summarize) {
        return samples.stream()
                .map(sample -> SampleSummary.fromBytes(
                        summarize.apply(List.of(sample), LIMITS).toBytes()))
                .reduce((a, b) -> SampleSummary.fromBytes(a.merge(b, LIMITS).toBytes()))
                .orElseThrow();
    }

    private static String element(Random random, String name, int depth) {
        StringBuilder xml = new StringBuilder("<" + name + (random.nextInt(4) == 0 ? " k='1'>" : ">"));
        int children = depth == 0 ? 0 : random.nextInt(4);
        for (int i = 0; i < children; i++) {
            xml.append(element(random, "e" + random.nextInt(4), depth - 1));
        }
        return xml + (children == 0 ? List.of("1", "2.5", "x").get(random.nextInt(3)) : "") + "</" + name + ">";
    }

    private static String object(Random random, int depth) {
        boolean map = random.nextInt(4) == 0;
        return random.ints(map ? 6 : 3, 0, map ? 40 : 4)
                .distinct()
                .mapToObj(key -> "\"" + (map ? "10" : "k") + key + "\":"
                        + (depth > 0 && random.nextBoolean()
                                ? object(random, depth - 1)
                                : List.of("1", "null", "[\"x\"]").get(random.nextInt(3))))
                .collect(Collectors.joining(",", "{", "}"));
    }
}
