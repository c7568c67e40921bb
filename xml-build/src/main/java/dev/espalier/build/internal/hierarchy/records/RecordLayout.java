package dev.espalier.build.internal.hierarchy.records;

import dev.espalier.build.internal.hierarchy.walk.BuildPlan;
import dev.espalier.build.internal.rows.ObjectTable;
import dev.espalier.internal.binding.ClassBinder;
import dev.espalier.internal.binding.ClassBinding;
import dev.espalier.internal.binding.ClassBinding.Leg;
import dev.espalier.internal.binding.ClassBinding.Site;
import dev.espalier.internal.binding.ClassModel;
import dev.espalier.internal.binding.ObjectSplitter;
import dev.espalier.internal.path.NodePath;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Where the objects of an outermost class go: the way to their elements, and the members at each level of it. Immutable. */
public final class RecordLayout {
    final Class<?> type;
    final ObjectSplitter splitter;

    /** The steps from the root, which is level 0, to the objects' elements. */
    final DraftPath.Hop[] hops;

    final List<List<MemberWriter>> membersByLevel = new ArrayList<>();

    /**
     * Binds a class to the elements at a path, or else at its own.
     *
     * @throws dev.espalier.SchemaException if a member has no place
     */
    public RecordLayout(BuildPlan plan, Class<?> type, @Nullable String path) {
        ClassModel model = ClassModel.of(type);
        ClassBinder binder = new ClassBinder(plan.plan(), model.namespaces(), ObjectTable.ACCESS);
        ClassBinding.Way down = binder.fromRoot(
                NodePath.parseRows(path != null ? path : model.path().orElse("/*")));
        this.type = type;
        this.splitter = new ObjectSplitter(model, ObjectTable.ACCESS);
        this.hops = new DraftPath(down).hops;

        List<ClassBinding.Element> chain =
                new ArrayList<>(List.of(binder.element(plan.plan().graph().root())));
        down.legs().forEach(leg -> chain.add(leg.element()));
        chain.forEach(level -> membersByLevel.add(new ArrayList<>()));
        Map<ClassBinding, ObjectFiller> fillers = new HashMap<>();
        for (ClassBinding.Member member :
                binder.bind(model, model.properties(), chain).members()) {
            int start = hops.length - member.up();
            int shared = stepsInCommon(
                    member.sites().get(0).way().legs(), down.legs().subList(start, hops.length));
            List<Site> sites =
                    member.sites().stream().map(site -> site.after(shared)).toList();
            membersByLevel
                    .get(start + shared)
                    .add(new MemberWriter(
                            member.property(), member.index(), sites, nested -> ObjectFiller.of(nested, fillers)));
        }
        // Whether an element is nil decides what a null in it means.
        membersByLevel.forEach(members -> members.sort(Comparator.comparing(member -> !member.tellsNil)));
    }

    /** A path that goes up and comes down the objects' own way again means their own ancestor, and no other element. */
    private static int stepsInCommon(List<Leg> legs, List<Leg> down) {
        int shared = 0;
        while (shared < Math.min(legs.size(), down.size())
                && legs.get(shared).index() == down.get(shared).index()
                && (!legs.get(shared).repeats() || shared < down.size() - 1)
                && legs.get(shared).position() == down.get(shared).position()
                && legs.get(shared).tests().equals(down.get(shared).tests())) {
            shared++;
        }
        return shared;
    }

    /** Returns the first level at which an object needs a new element, given its values and those of the one before. */
    int firstFreshLevel(@Nullable Object[] values, @Nullable Object[] before) {
        int level = 0;
        while (level < hops.length
                && membersByLevel.get(level).stream()
                        .allMatch(member -> Objects.deepEquals(values[member.index], before[member.index]))) {
            level++;
        }
        while (level > 0 && !hops[level - 1].repeats()) {
            level--;
        }
        return level;
    }
}
