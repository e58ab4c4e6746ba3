package io.github.panampi.checker.log;

import io.github.panampi.tool.CommInfo;
import java.util.List;

/** What one rank has to tell, in its order. A rank's calls are numbered from 0 as they begin. */
public interface Events {
    /** Why a rank waits for an answer. */
    enum Question {
        /** It is failing, perhaps because of a mistake that only the logs together show. */
        FAILING,
        /** All ranks have come to a point at which no message should be on its way. */
        CHECKPOINT,
        /** It has nothing more to tell. */
        FINISHED
    }

    /** Introduces a communicator, before the first call on it. */
    void comm(CommInfo comm);

    /** A call begins. The requests are those that it makes or acts on. */
    void began(Site site, Line line, long[] requests);

    /** A call has returned. One that has failed may still have taken a message. */
    void returned(int call, boolean failed, List<Outcome> outcomes);

    /** From now on, the order of the rank's calls says nothing about what waits for what. */
    void severalThreads();

    /** Gives the true line of a call that has lasted. */
    void located(int call, Line line);

    /** Some call still lasts. The rank is stuck if no other thread of it can do anything before such a call returns. */
    void waiting(boolean stuck);

    /** The program has left a request behind, at the occasion that the words name. */
    void neverAwaited(long request, String when);

    /** The rank has found a mistake on its own. */
    void mistake(String message);

    /** The program has not closed something. */
    void leftOpen(String what);

    /** The rank waits for an answer. */
    void asked(Question question);
}
