package dev.espalier.build;

import dev.espalier.DataException;
import dev.espalier.build.internal.compose.tree.ElementNumbers;
import dev.espalier.build.internal.compose.tree.TreeElement;
import dev.espalier.build.internal.compose.tree.TreeNode;
import dev.espalier.build.internal.compose.xpath.JoinPath;
import dev.espalier.build.internal.compose.xpath.ParentFinder;
import dev.espalier.build.internal.compose.xpath.ParentFinder.DeadEnd;
import dev.espalier.build.internal.rows.InputTable;
import dev.espalier.internal.text.Messages;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;

/** Finds the nodes that the rows of one join or edit select, and applies the join's policies. */
final class ParentMatcher {
    // The outcomes of rows without a place, beside that of a null key.
    private static final int ORPHAN = -2;
    private static final int AMBIGUOUS = -3;

    private final Join join;
    private final List<Join> joins;
    private final JoinPath path;
    private final ParentFinder finder;
    private final List<RejectedRow> rejected;
    private boolean pathChecked;

    ParentMatcher(
            Join join,
            List<Join> joins,
            TreeElement document,
            Map<String, String> namespaces,
            UnaryOperator<String> unprefixed,
            List<RejectedRow> rejected) {
        this.join = join;
        this.joins = joins;
        this.path = join.parsePath();
        this.finder = new ParentFinder(path, document, join.rows(), namespaces, unprefixed);
        this.rejected = rejected;
    }

    /** Finds the parents of a join's rows. */
    RowsByParent matchParents() {
        RowsByParent families = new RowsByParent();
        families.ofRows = match(nodes -> nodes.size() == 1
                ? families.numberOf(asParent(nodes.get(0)))
                : families.numberOf(nodes.stream().map(this::asParent).toList()));
        return families;
    }

    /**
     * Matches every row, and returns for each the number that a function gives its nodes, or else a small negative one.
     * The tree may then change, and the index is needed no more.
     */
    int[] match(ToIntFunction<List<TreeNode>> numbering) {
        int[] outcomes = new int[join.rows().size()];
        for (int from = 0, to; from < outcomes.length; from = to) {
            to = from + Math.min(InputTable.BLOCK, outcomes.length - from);
            finder.select(from, to, nodes -> outcomeOf(nodes, numbering), outcomes);
            for (int row = from; row < to; row++) {
                if (!RowsByParent.isPlaced(outcomes[row])) {
                    reject(row, outcomes[row]);
                }
            }
        }
        return outcomes;
    }

    private void reject(int row, int outcome) {
        if (outcome == ParentFinder.NULL_KEY) {
            reject(row, RejectedRow.Reason.NULL_KEY, "has no " + join.role() + ", because its key " + finder.keys(row));
        } else if (outcome == ORPHAN) {
            checkPath();
            reject(row, RejectedRow.Reason.ORPHAN, "has no " + join.role() + ": nothing matches " + path + keys(row));
        } else {
            String count = Messages.count(finder.count(row));
            reject(
                    row,
                    RejectedRow.Reason.DUPLICATE_PARENTS,
                    "has " + count + " " + join.role() + "s: " + count + " elements match " + path + keys(row));
        }
    }

    private String keys(int row) {
        return finder.isKeyed() ? " where " + finder.keys(row) : "";
    }

    private int outcomeOf(List<TreeNode> nodes, ToIntFunction<List<TreeNode>> numbering) {
        JoinOptions.DuplicateParents policy = join.options().duplicateParents();
        if (nodes.isEmpty()) {
            return ORPHAN;
        }
        if (nodes.size() == 1 || policy == JoinOptions.DuplicateParents.ALL) {
            return numbering.applyAsInt(nodes);
        }
        if (policy == JoinOptions.DuplicateParents.FIRST) {
            return numbering.applyAsInt(nodes.subList(0, 1));
        }
        if (join.action() == Join.Action.JOIN) {
            asParent(nodes.get(0));
        }
        return AMBIGUOUS;
    }

    private TreeElement asParent(TreeNode node) {
        if (!(node instanceof TreeElement element)) {
            throw path.fault(
                    "selects attributes or text, but rows go under elements. Move that step into a predicate, as in item[@id=$id].",
                    null);
        }
        if (element.isDocument()) {
            throw path.fault(
                    "selects the document, which would then have several top-level elements. Add a root first, and join under it.",
                    null);
        }
        return element;
    }

    /** Fails, whatever the policy, if it is the path that is wrong and not the row. */
    private void checkPath() {
        if (pathChecked) {
            return;
        }
        pathChecked = true;
        Optional<DeadEnd> end = finder.deadEnd();
        if (end.isEmpty()) {
            if (!finder.isKeyed()) {
                throw path.fault("matches nothing.", null);
            }
            return;
        }
        List<Join> makers = joins.stream()
                .filter(other -> other.fragment().makes(end.get().missing()))
                .toList();
        if (makers.stream().anyMatch(maker -> maker.index() < join.index() && placedNoRows(maker))) {
            return;
        }
        if (!makers.isEmpty() && makers.get(0).index() > join.index()) {
            throw path.fault(
                    "matches nothing yet: \"" + end.get().missing() + "\" is only added by " + makers.get(0)
                            + ". Joins go top-down, so join parents before their children.",
                    null);
        }
        String order = end.get().missing().isEmpty() || join.action() != Join.Action.JOIN
                ? ""
                : " If the parents are still to be added, join them first: joins go top-down.";
        throw path.fault("matches nothing. " + end.get().advice() + order, null);
    }

    private boolean placedNoRows(Join earlier) {
        return rejected.stream().filter(row -> row.join() == earlier.index()).count()
                == earlier.rows().size();
    }

    private void reject(int row, RejectedRow.Reason reason, String problem) {
        String message = join.rows().label(row) + " " + problem + ".";
        JoinOptions options = join.options();
        String remedy = switch (reason) {
            case ORPHAN ->
                options.orphans() == JoinOptions.Unmatched.FAIL
                        ? " Add the " + join.role() + ", or set orphans aside."
                        : "";
            case NULL_KEY ->
                options.nullKeys() == JoinOptions.Unmatched.FAIL ? " Give it a key, or set null keys aside." : "";
            case DUPLICATE_PARENTS ->
                options.duplicateParents() == JoinOptions.DuplicateParents.FAIL
                        ? " Narrow the path with a key, or choose a policy for duplicate parents: first, all or set aside."
                        : "";
        };
        if (!remedy.isEmpty()) {
            throw new DataException(message + remedy);
        }
        rejected.add(new RejectedRow(join.index(), row, join.rows().row(row), reason, message));
    }

    /** The parents that the rows of one join have found, and from that the rows of each parent. */
    static final class RowsByParent {
        /** Receives the rows of one parent: a stretch of an array of row indexes. */
        @FunctionalInterface
        interface Action {
            void accept(TreeElement parent, int[] rows, int from, int to);
        }

        private interface Pair {
            void accept(int parent, int row);
        }

        /** Numbers from this one down stand for several parents. Those between it and 0 are the caller's, for none. */
        private static final int FIRST_SET = -8;

        private final ElementNumbers numbers = new ElementNumbers();
        private final List<int[]> sets = new ArrayList<>();

        /** For each row, a number from {@link #numberOf}. */
        int[] ofRows = {};

        int numberOf(TreeElement parent) {
            return numbers.numberOf(parent);
        }

        int numberOf(List<TreeElement> parents) {
            sets.add(parents.stream().mapToInt(numbers::numberOf).toArray());
            return FIRST_SET - (sets.size() - 1);
        }

        static boolean isPlaced(int number) {
            return number >= 0 || number <= FIRST_SET;
        }

        /** Hands out each family, once. They come in the order in which they are written, so that writing can read ahead. */
        void forEach(Action action) {
            TreeElement[] parents = numbers.inOrder();
            int[] next = new int[parents.length];
            forEachPair((parent, row) -> next[parent]++);
            int total = 0;
            for (TreeElement parent : parents) {
                int number = numbers.numberOf(parent);
                int size = next[number];
                next[number] = total;
                total = Math.addExact(total, size);
            }
            int[] rows = new int[total];
            forEachPair((parent, row) -> rows[next[parent]++] = row);
            ofRows = new int[0];
            int from = 0;
            for (TreeElement parent : parents) {
                int to = next[numbers.numberOf(parent)];
                action.accept(parent, rows, from, to);
                from = to;
            }
        }

        private void forEachPair(Pair pair) {
            for (int row = 0; row < ofRows.length; row++) {
                if (ofRows[row] >= 0) {
                    pair.accept(ofRows[row], row);
                } else if (ofRows[row] <= FIRST_SET) {
                    for (int parent : sets.get(FIRST_SET - ofRows[row])) {
                        pair.accept(parent, row);
                    }
                }
            }
        }
    }
}
