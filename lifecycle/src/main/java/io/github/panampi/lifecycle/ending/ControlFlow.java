package io.github.panampi.lifecycle.ending;

import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeElement;
import java.lang.classfile.Instruction;
import java.lang.classfile.Label;
import java.lang.classfile.MethodModel;
import java.lang.classfile.Opcode;
import java.lang.classfile.attribute.CodeAttribute;
import java.lang.classfile.instruction.BranchInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.LookupSwitchInstruction;
import java.lang.classfile.instruction.ReturnInstruction;
import java.lang.classfile.instruction.SwitchCase;
import java.lang.classfile.instruction.TableSwitchInstruction;
import java.lang.classfile.instruction.ThrowInstruction;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The paths that a method takes while nothing is thrown. */
final class ControlFlow {
    private final CodeAttribute code;
    private final Map<Integer, Instruction> instructions = new HashMap<>();

    private ControlFlow(CodeAttribute code) {
        this.code = code;
        int index = 0;
        for (CodeElement element : code) {
            if (element instanceof Instruction instruction) {
                instructions.put(index, instruction);
                index += instruction.sizeInBytes();
            }
        }
    }

    static ControlFlow of(byte[] classFile, String name, String descriptor) {
        for (MethodModel method : ClassFile.of().parse(classFile).methods()) {
            if (method.methodName().equalsString(name)
                    && method.methodType().equalsString(descriptor)
                    && method.code().orElse(null) instanceof CodeAttribute code) {
                return new ControlFlow(code);
            }
        }
        throw new IllegalArgumentException("The class file has no code for " + name + descriptor);
    }

    /** Tells whether an instruction is reached only through an exception handler, and leads only to a throw. */
    boolean onlyPassesExceptionOn(int index) {
        // An agent may have rewritten the class, and then the index belongs to other code than the file's.
        if (!(instructions.get(index) instanceof InvokeInstruction)
                || reachableFrom(0).get(index)) {
            return false;
        }
        return reachableFrom(index).stream().noneMatch(next -> instructions.get(next) instanceof ReturnInstruction);
    }

    private BitSet reachableFrom(int start) {
        BitSet reached = new BitSet();
        Deque<Integer> open = new ArrayDeque<>(List.of(start));
        while (!open.isEmpty()) {
            int index = open.pop();
            Instruction instruction = instructions.get(index);
            if (instruction == null || reached.get(index)) {
                continue;
            }
            reached.set(index);
            int next = index + instruction.sizeInBytes();
            if (instruction instanceof BranchInstruction branch) {
                open.push(code.labelToBci(branch.target()));
                if (branch.opcode() != Opcode.GOTO && branch.opcode() != Opcode.GOTO_W) {
                    open.push(next);
                }
            } else if (instruction instanceof TableSwitchInstruction table) {
                pushCases(open, table.cases(), table.defaultTarget());
            } else if (instruction instanceof LookupSwitchInstruction lookup) {
                pushCases(open, lookup.cases(), lookup.defaultTarget());
            } else if (!(instruction instanceof ReturnInstruction || instruction instanceof ThrowInstruction)) {
                open.push(next);
            }
        }
        return reached;
    }

    private void pushCases(Deque<Integer> open, List<SwitchCase> cases, Label otherwise) {
        open.push(code.labelToBci(otherwise));
        for (SwitchCase each : cases) {
            open.push(code.labelToBci(each.target()));
        }
    }
}
