package dev.espalier.internal.sample;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Function;
import javax.xml.namespace.QName;

/** Orders siblings as the samples do. Where these disagree or are silent, the mean position decides, then the name. */
final class SiblingOrder {
    private static final Comparator<SampledMember> EARLIEST = Comparator.<SampledMember>comparingDouble(
                    member -> (double) member.positions / Math.max(1, member.count))
            .thenComparing(member -> member.name, SampledMembers.BY_NAME);

    /** Siblings that the samples put in no one order, and how many others must still come before them. */
    private static final class Run {
        final List<SampledMember> members;
        final List<Run> later = new ArrayList<>();
        int waiting;

        Run(List<SampledMember> members) {
            this.members = members.stream().sorted(EARLIEST).toList();
        }
    }

    private SiblingOrder() {}

    /** Returns the siblings in order, in bands: one member each, or several that repeat and may alternate. */
    static List<List<SampledMember>> bands(SampledMembers siblings) {
        if (siblings.size() < 2) {
            return siblings.list().stream().map(List::of).toList();
        }
        Queue<Run> ready = new PriorityQueue<>(Comparator.comparing(run -> run.members.get(0), EARLIEST));
        runs(siblings).stream().filter(run -> run.waiting == 0).forEach(ready::add);
        List<List<SampledMember>> bands = new ArrayList<>();
        while (!ready.isEmpty()) {
            Run run = ready.remove();
            addBands(run.members, bands);
            for (Run later : run.later) {
                if (--later.waiting == 0) {
                    ready.add(later);
                }
            }
        }
        return bands;
    }

    private static List<Run> runs(SampledMembers siblings) {
        List<Run> runs = new ArrayList<>();
        Map<SampledMember, Run> runOf = new HashMap<>();
        Map<SampledMember, List<SampledMember>> known = new HashMap<>();
        Function<SampledMember, List<SampledMember>> followers =
                member -> known.computeIfAbsent(member, first -> followers(first, siblings));
        for (List<SampledMember> component : Cycles.components(siblings.list(), followers)) {
            Run run = new Run(component);
            for (SampledMember member : component) {
                for (SampledMember follower : followers.apply(member)) {
                    Run later = runOf.get(follower);
                    if (later != null) {
                        run.later.add(later);
                        later.waiting++;
                    }
                }
            }
            component.forEach(member -> runOf.put(member, run));
            runs.add(run);
        }
        return runs;
    }

    private static List<SampledMember> followers(SampledMember member, SampledMembers siblings) {
        List<SampledMember> followers = new ArrayList<>();
        for (QName name : member.followers.names().orElse(List.of())) {
            SampledMember follower = siblings.find(name);
            if (follower != null) {
                followers.add(follower);
            }
        }
        return followers;
    }

    private static void addBands(List<SampledMember> run, List<List<SampledMember>> bands) {
        List<SampledMember> repeating = new ArrayList<>();
        for (SampledMember member : run) {
            if (!member.repeats) {
                bands.add(List.of(member));
            } else {
                if (repeating.isEmpty()) {
                    bands.add(repeating);
                }
                repeating.add(member);
            }
        }
    }
}
