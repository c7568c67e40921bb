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
    private static final Comparator<Member> EARLIEST = Comparator.<Member>comparingDouble(
                    member -> (double) member.positions / Math.max(1, member.count))
            .thenComparing(member -> member.name, Members.BY_NAME);

    /** Siblings that the samples put in no one order, and how many others must still come before them. */
    private static final class Run {
        final List<Member> members;
        final List<Run> later = new ArrayList<>();
        int waiting;

        Run(List<Member> members) {
            this.members = members.stream().sorted(EARLIEST).toList();
        }
    }

    private SiblingOrder() {}

    /** Returns the siblings in order, in bands: one member each, or several that repeat and may alternate. */
    static List<List<Member>> bands(Members siblings) {
        if (siblings.size() < 2) {
            return siblings.list().stream().map(List::of).toList();
        }
        Queue<Run> ready = new PriorityQueue<>(Comparator.comparing(run -> run.members.get(0), EARLIEST));
        runs(siblings).stream().filter(run -> run.waiting == 0).forEach(ready::add);
        List<List<Member>> bands = new ArrayList<>();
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

    private static List<Run> runs(Members siblings) {
        List<Run> runs = new ArrayList<>();
        Map<Member, Run> runOf = new HashMap<>();
        Map<Member, List<Member>> known = new HashMap<>();
        Function<Member, List<Member>> followers =
                member -> known.computeIfAbsent(member, first -> followers(first, siblings));
        for (List<Member> component : Cycles.components(siblings.list(), followers)) {
            Run run = new Run(component);
            for (Member member : component) {
                for (Member follower : followers.apply(member)) {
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

    private static List<Member> followers(Member member, Members siblings) {
        List<Member> followers = new ArrayList<>();
        for (QName name : member.followers.names().orElse(List.of())) {
            Member follower = siblings.find(name);
            if (follower != null) {
                followers.add(follower);
            }
        }
        return followers;
    }

    private static void addBands(List<Member> run, List<List<Member>> bands) {
        List<Member> repeating = new ArrayList<>();
        for (Member member : run) {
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
