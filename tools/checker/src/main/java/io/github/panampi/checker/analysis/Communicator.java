package io.github.panampi.checker.analysis;

import io.github.panampi.tool.CommInfo;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What is under way on one communicator, window, file or team. */
final class Communicator {
    final long id;
    /** The world ranks of both groups. */
    final List<Integer> members = new ArrayList<>();

    private final Set<Integer> oneGroup;
    private final Findings findings;
    private final Map<Integer, Mailbox> mailboxes = new HashMap<>();
    private final Map<Integer, long[]> collectivesBegun = new HashMap<>();
    private final Map<Meeting.Key, Meeting> meetings = new LinkedHashMap<>();
    private int freed;

    Communicator(CommInfo info, Findings findings) {
        this.findings = findings;
        id = info.id();
        members.addAll(info.members());
        members.addAll(info.remoteMembers());
        oneGroup = new HashSet<>(info.members());
    }

    boolean isInter() {
        return oneGroup.size() < members.size();
    }

    /** Tells whether data can go from one rank to another. */
    boolean connects(int one, int other) {
        return !isInter() || oneGroup.contains(one) != oneGroup.contains(other);
    }

    /** Returns the mailbox in which a send or a receive waits. */
    Mailbox mailboxOf(Message message) {
        int rank = message.out ? message.peer : message.call.rank;
        Mailbox mailbox = mailboxes.get(rank);
        if (mailbox == null) {
            mailbox = new Mailbox(findings);
            mailboxes.put(rank, mailbox);
        }
        return mailbox;
    }

    Collection<Mailbox> mailboxes() {
        return mailboxes.values();
    }

    /** Returns the number of a rank's next collective call, from 1. */
    long nextCollective(int rank) {
        return ++collectivesBegun.computeIfAbsent(rank, _ -> new long[1])[0];
    }

    /** Adds a rank's call to the others' of the same key. */
    Meeting.Arrival arrive(Meeting.Key key, Call call) {
        Meeting meeting = meetings.computeIfAbsent(key, _ -> new Meeting(this, key));
        Meeting.Arrival arrival = meeting.add(call, findings);
        if (meeting.isFull()) {
            meetings.remove(key);
        }
        return arrival;
    }

    /** Returns the collective operations that some member has not called, oldest first. */
    Collection<Meeting> openMeetings() {
        return meetings.values();
    }

    /** Counts a member that has freed it, and tells whether there is no more to know. */
    boolean free() {
        return ++freed >= members.size() && isIdle();
    }

    /** Tells whether every message and every collective operation has found all its ranks. */
    boolean isIdle() {
        for (Mailbox mailbox : mailboxes.values()) {
            if (!mailbox.isEmpty()) {
                return false;
            }
        }
        return meetings.isEmpty();
    }
}
