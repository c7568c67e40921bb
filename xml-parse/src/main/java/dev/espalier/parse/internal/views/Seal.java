package dev.espalier.parse.internal.views;

import java.util.List;

/** Marks targets as having had their last match, if the paths that lead to them are certain by then. */
final class Seal extends Task {
    private final List<Target> targets;
    private final Seeker seeker;

    Seal(List<Target> targets, Seeker seeker) {
        this.targets = targets;
        this.seeker = seeker;
    }

    @Override
    void run() {
        for (int i = 0; i < targets.size() && seeker.gate().condition.holds(); i++) {
            seeker.origin().cell(targets.get(i)).sealed = true;
        }
    }
}
