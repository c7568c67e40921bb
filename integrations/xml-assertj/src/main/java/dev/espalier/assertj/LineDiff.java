package dev.espalier.assertj;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.util.diff.Delta;
import org.assertj.core.util.diff.DiffUtils;

/** Prints how two lists of lines differ: the changes, and a little around each. */
final class LineDiff {
    private static final String LEGEND = "(- expected, + actual):\n";
    private static final String SAME = "  ";
    private static final int CONTEXT = 2;
    private static final int MOST_LINES = 60;
    private static final int WIDEST_PADDING = 40;

    /** The search for the shortest diff is quadratic, and only its start is printed. */
    private static final int MOST_COMPARED = 1_000;

    private LineDiff() {}

    static String of(List<String> expected, List<String> actual) {
        return LEGEND + changes(expected, actual);
    }

    static String ofTables(List<String> header, List<List<String>> expected, List<List<String>> actual) {
        int[] widths = IntStream.range(0, header.size())
                .map(i -> Stream.of(List.of(header), expected, actual)
                        .flatMap(List::stream)
                        .mapToInt(row -> Math.min(WIDEST_PADDING, row.get(i).length()))
                        .max()
                        .orElseThrow())
                .toArray();
        Function<List<String>, String> line = row -> IntStream.range(0, widths.length)
                .mapToObj(i -> row.get(i)
                        + " ".repeat(Math.max(0, widths[i] - row.get(i).length())))
                .collect(Collectors.joining(" | ", "| ", " |"));
        return LEGEND + SAME + line.apply(header) + "\n"
                + changes(
                        expected.stream().map(line).toList(),
                        actual.stream().map(line).toList());
    }

    private static String changes(List<String> expected, List<String> actual) {
        int start = Math.max(0, Arrays.mismatch(expected.toArray(), actual.toArray()) - CONTEXT);
        List<String> lines = marked(window(expected, start), window(actual, start));
        List<String> shown = new ArrayList<>(start > 0 ? List.of(gap(start)) : List.of());
        int skipped = 0;
        for (int i = 0; i < lines.size(); i++) {
            List<String> around = lines.subList(Math.max(0, i - CONTEXT), Math.min(lines.size(), i + CONTEXT + 1));
            if (around.stream().allMatch(line -> line.startsWith(SAME))) {
                skipped++;
            } else if (shown.size() >= MOST_LINES) {
                shown.add(SAME + "… and more");
                break;
            } else {
                if (skipped > 0) {
                    shown.add(gap(skipped));
                }
                skipped = 0;
                shown.add(lines.get(i));
            }
        }
        return String.join("\n", shown);
    }

    private static List<String> window(List<String> lines, int start) {
        return lines.subList(start, Math.min(lines.size(), start + MOST_COMPARED));
    }

    private static String gap(int lines) {
        return SAME + "… " + lines + " equal";
    }

    private static List<String> marked(List<String> expected, List<String> actual) {
        List<String> lines = new ArrayList<>();
        int next = 0;
        for (Delta<String> delta : DiffUtils.diff(expected, actual).getDeltas()) {
            expected.subList(next, delta.getOriginal().getPosition()).forEach(line -> lines.add(SAME + line));
            delta.getOriginal().getLines().forEach(line -> lines.add("- " + line));
            delta.getRevised().getLines().forEach(line -> lines.add("+ " + line));
            next = delta.getOriginal().getPosition() + delta.getOriginal().size();
        }
        expected.subList(next, expected.size()).forEach(line -> lines.add(SAME + line));
        return lines;
    }
}
