package dev.espalier.build;

import dev.espalier.DataException;
import dev.espalier.build.internal.rows.Table;
import dev.espalier.build.internal.tree.ElementNumbers;
import dev.espalier.build.internal.tree.TreeElement;
import dev.espalier.build.internal.tree.TreeNode;
import dev.espalier.build.internal.xpath.DeadEnd;
import dev.espalier.build.internal.xpath.JoinPath;
import dev.espalier.build.internal.xpath.ParentFinder;
import dev.espalier.build.internal.xpath.Selection;
import dev.espalier.internal.text.Messages;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the parents of all rows of one join, applies the join's policies, and groups the rows by parent. */
final class ParentMatcher {
    /** Receives the rows of one parent: a stretch of an array of row indexes. */
    @FunctionalInterface
    interface Family {
        void accept(TreeElement parent, int[] rows, int from, int to);
    }

    // An outcome is the number of one parent, one of these, or FIRST_SET minus an index into parentSets.
    private static final int ORPHAN = -1;
    private static final int NULL_KEY = -2;
    private static final int AMBIGUOUS = -3;
    private static final int FIRST_SET = -4;

    private final Join join;
    private final List<Join> joins;
    private final JoinPath path;
    private final ParentFinder finder;
    private final List<RejectedRow> rejected;
    private final ElementNumbers numbers = new ElementNumbers();
    private final List<int[]> parentSets = new ArrayList<>();
    private boolean pathChecked;

    ParentMatcher(
            Join join,
            List<Join> joins,
            TreeElement document,
            Map<String, String> namespaces,
            List<RejectedRow> rejected) {
        this.join = join;
        this.joins = joins;
        this.path = join.parsePath();
        this.finder = new ParentFinder(path, document, join.rows(), namespaces);
        this.rejected = rejected;
    }

    /** Matches every row before it hands out the first family, so the tree may then change. */
    void forEachFamily(Family family) {
        int[] outcomes = new int[join.rows().size()];
        for (int first = 0; first < outcomes.length; first += Table.BLOCK) {
            @Nullable Selection[] block = new Selection[Math.min(Table.BLOCK, outcomes.length - first)];
            finder.select(first, block);
            for (int i = 0; i < block.length; i++) {
                outcomes[first + i] = match(first + i, block[i]);
            }
        }
        // A counting sort into the order in which rows will be written, so that writing can read ahead.
        TreeElement[] parents = numbers.inOrder();
        int[] places = new int[parents.length];
        for (int place = 0; place < places.length; place++) {
            places[numbers.numberOf(parents[place])] = place;
        }
        int[] ends = new int[places.length + 1];
        forEachPair(outcomes, (parent, row) -> ends[places[parent] + 1]++);
        for (int place = 0; place < places.length; place++) {
            ends[place + 1] = Math.addExact(ends[place + 1], ends[place]);
        }
        int[] rows = new int[ends[places.length]];
        forEachPair(outcomes, (parent, row) -> rows[ends[places[parent]]++] = row);
        for (int place = 0; place < places.length; place++) {
            family.accept(parents[place], rows, place == 0 ? 0 : ends[place - 1], ends[place]);
        }
    }

    private interface Pair {
        void accept(int parent, int row);
    }

    private void forEachPair(int[] outcomes, Pair pair) {
        for (int row = 0; row < outcomes.length; row++) {
            if (outcomes[row] >= 0) {
                pair.accept(outcomes[row], row);
            } else if (outcomes[row] <= FIRST_SET) {
                for (int parent : parentSets.get(FIRST_SET - outcomes[row])) {
                    pair.accept(parent, row);
                }
            }
        }
    }

    private int match(int row, @Nullable Selection selection) {
        if (selection == null) {
            reject(row, RejectedRow.Reason.NULL_KEY, "has no parent, because its key " + finder.keys(row));
            return NULL_KEY;
        }
        if (selection.memo == Selection.NEW) {
            selection.memo = outcomeOf(selection.nodes());
        }
        if (selection.memo == ORPHAN) {
            checkPath();
            reject(row, RejectedRow.Reason.ORPHAN, "has no parent: nothing matches " + path + keys(row));
        } else if (selection.memo == AMBIGUOUS) {
            String count = Messages.count(selection.nodes().size());
            reject(
                    row,
                    RejectedRow.Reason.DUPLICATE_PARENTS,
                    "has " + count + " parents: " + count + " elements match " + path + keys(row));
        }
        return selection.memo;
    }

    private String keys(int row) {
        return finder.isKeyed() ? " where " + finder.keys(row) : "";
    }

    private int outcomeOf(List<TreeNode> nodes) {
        JoinOptions.DuplicateParents policy = join.options().duplicateParents();
        if (nodes.isEmpty()) {
            return ORPHAN;
        }
        if (nodes.size() == 1 || policy == JoinOptions.DuplicateParents.FIRST) {
            return numberOf(nodes.get(0));
        }
        if (policy == JoinOptions.DuplicateParents.ALL) {
            parentSets.add(nodes.stream().mapToInt(this::numberOf).toArray());
            return FIRST_SET - (parentSets.size() - 1);
        }
        asParent(nodes.get(0));
        return AMBIGUOUS;
    }

    private int numberOf(TreeNode node) {
        return numbers.numberOf(asParent(node));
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
        String order = end.get().missing().isEmpty()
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
                options.orphans() == JoinOptions.Unmatched.FAIL ? " Add the parent, or set orphans aside." : "";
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
}
