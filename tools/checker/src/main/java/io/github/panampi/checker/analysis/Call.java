package io.github.panampi.checker.analysis;

import io.github.panampi.checker.log.Line;
import io.github.panampi.checker.log.Site;
import io.github.panampi.checker.log.Words;
import java.util.ArrayList;
import java.util.List;

/** One call in a rank's log. */
final class Call {
    final int rank;
    final int number;
    final Site site;
    /** The operations that it starts. */
    List<Operation> posts = List.of();
    /** The operations that it waits for. */
    List<Operation> awaits = List.of();

    Line line;
    boolean returned;
    boolean failed;
    /** Whether the replay lets it pass, whatever it waits for. */
    boolean released;
    /** So many of the first {@link #awaits} are known to be done. */
    int done;

    Call(int rank, int number, Site site, Line line) {
        this.rank = rank;
        this.number = number;
        this.site = site;
        this.line = line;
    }

    void post(Operation operation) {
        if (posts.isEmpty()) {
            posts = new ArrayList<>(2);
        }
        posts.add(operation);
    }

    /** Returns one of the ranks that it waits for in the replay, or a negative number if that is not known. */
    int awaitedRank() {
        return done < awaits.size() ? awaits.get(done).awaitedRank() : -1;
    }

    /** Returns a line of a message, in which this rank does something in this call. */
    String sentence(String verb) {
        return "\n\trank " + rank + (site.role() == Site.Role.END ? " has ended its program" : " " + verb + " " + this);
    }

    @Override
    public String toString() {
        return Words.call(site) + line;
    }
}
