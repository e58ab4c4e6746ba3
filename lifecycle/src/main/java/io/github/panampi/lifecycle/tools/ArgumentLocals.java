package io.github.panampi.lifecycle.tools;

import static io.github.panampi.lifecycle.tools.SpliceClass.SEGMENT;
import static java.lang.constant.ConstantDescs.CD_MethodHandle;
import static java.lang.constant.ConstantDescs.CD_boolean;
import static java.lang.constant.ConstantDescs.CD_long;

import io.github.panampi.lifecycle.os.SharedDowncall;
import io.github.panampi.lifecycle.tools.LibraryFamily.Likeness;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.Arrays;

/**
 * The parameters of a {@link SpliceClass}'s entry, and the code that uses them without a frame.
 *
 * @param type the function's own
 */
record ArgumentLocals(MethodTypeDesc type) {
    private static final MethodTypeDesc SHARED_CALL = sharedCall();

    /** Leaves each argument in its variable as the function takes it. */
    void narrow(CodeBuilder code, MethodTypeDesc entryType) {
        for (int i = 0; i < type.parameterCount(); i++) {
            if (!entryType.parameterType(i).equals(type.parameterType(i))) {
                code.lload(code.parameterSlot(i)).l2i().istore(code.parameterSlot(i));
            }
        }
    }

    /** Leaves a number for the arguments on the stack. The functions whose calls can be alike take only whole numbers and segments. */
    void digest(CodeBuilder code, Likeness likeness) {
        code.lconst_0();
        for (int i = 0; i < type.parameterCount(); i++) {
            code.loadConstant(Repeats.FACTOR).lmul();
            loadAsLong(code, i);
            if (likeness.isBuffer(i)) {
                code.loadConstant(likeness.inPlace()).lcmp().i2l();
            }
            code.ladd();
        }
    }

    /** Jumps if the linker would refuse one of the segments. */
    void jumpIfRefused(CodeBuilder code, Label target) {
        for (int i = 0; i < type.parameterCount(); i++) {
            if (kind(i) == TypeKind.REFERENCE) {
                code.aload(code.parameterSlot(i));
                code.invokestatic(
                        SpliceClass.of(DecodedCall.class), "mayBePassed", MethodTypeDesc.of(CD_boolean, SEGMENT));
                code.ifeq(target);
            }
        }
    }

    /** Calls the handle on the stack, and leaves its result there. */
    CodeBuilder passToHandle(CodeBuilder code) {
        for (int i = 0; i < type.parameterCount(); i++) {
            code.loadLocal(kind(i), code.parameterSlot(i));
        }
        return code.invokevirtual(CD_MethodHandle, "invokeExact", type);
    }

    /** Does the same for an address, through the {@link SharedDowncall}. */
    CodeBuilder passToAddress(CodeBuilder code) {
        for (int i = 0; i < SharedDowncall.ARGUMENTS; i++) {
            if (i < type.parameterCount()) {
                loadAsLong(code, i);
            } else {
                code.lconst_0();
            }
        }
        int segments = 0;
        for (int i = 0; i < type.parameterCount(); i++) {
            if (kind(i) == TypeKind.REFERENCE) {
                code.aload(code.parameterSlot(i));
                segments++;
            }
        }
        for (; segments < SharedDowncall.SEGMENTS; segments++) {
            code.getstatic(SEGMENT, "NULL", SEGMENT);
        }
        code.invokestatic(SpliceClass.of(SharedDowncall.class), "call", SHARED_CALL);
        TypeKind result = TypeKind.from(type.returnType());
        return result == TypeKind.VOID ? code.pop2() : code.conversion(TypeKind.LONG, result);
    }

    /** Leaves an argument that is a whole number or a segment on the stack, as C has it. */
    private void loadAsLong(CodeBuilder code, int index) {
        code.loadLocal(kind(index), code.parameterSlot(index));
        if (kind(index) == TypeKind.REFERENCE) {
            code.invokeinterface(SEGMENT, "address", MethodTypeDesc.of(CD_long));
        } else {
            code.conversion(kind(index), TypeKind.LONG);
        }
    }

    TypeKind kind(int index) {
        return TypeKind.from(type.parameterType(index));
    }

    private static MethodTypeDesc sharedCall() {
        ClassDesc[] parameters = new ClassDesc[1 + SharedDowncall.ARGUMENTS + SharedDowncall.SEGMENTS];
        Arrays.fill(parameters, SEGMENT);
        Arrays.fill(parameters, 1, 1 + SharedDowncall.ARGUMENTS, CD_long);
        return MethodTypeDesc.of(CD_long, parameters);
    }
}
