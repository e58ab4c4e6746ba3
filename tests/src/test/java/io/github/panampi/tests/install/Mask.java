package io.github.panampi.tests.install;

import static io.github.panampi.tests.install.Release.command;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A machine with less installed than this one, in a mount namespace of one command's own. */
final class Mask {
    private Mask() {}

    /** Returns the words before a command that make it see a machine without some files. Nothing is deleted. */
    static List<String> without(Path... files) throws IOException {
        Path top = files[0].getRoot().resolve(files[0].getName(0));
        Path mask = Release.newFolder("mask");
        Files.setPosixFilePermissions(mask, Files.getPosixFilePermissions(top));
        for (Path file : files) {
            // To an overlay, this device stands for a file that is not there.
            Path whiteout = mask.resolve(top.relativize(file));
            Files.createDirectories(whiteout.getParent());
            command("mknod", whiteout, "c", 0, 0).run().assertSuccess();
        }
        String mount = "mount -t overlay -o \"lowerdir=$0:$1\" overlay \"$1\" && shift && exec \"$@\"";
        return List.of("unshare", "--mount", "bash", "-c", mount, mask.toString(), top.toString());
    }
}
