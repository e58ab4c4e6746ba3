package io.github.panampi.lifecycle.tools;

import static java.lang.classfile.ClassFile.ACC_FINAL;
import static java.lang.classfile.ClassFile.ACC_PUBLIC;
import static java.lang.classfile.ClassFile.ACC_STATIC;
import static java.lang.constant.ConstantDescs.CD_Class;
import static java.lang.constant.ConstantDescs.CD_MethodHandle;
import static java.lang.constant.ConstantDescs.CD_MethodHandles;
import static java.lang.constant.ConstantDescs.CD_MethodHandles_Lookup;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_String;
import static java.lang.constant.ConstantDescs.CD_boolean;
import static java.lang.constant.ConstantDescs.CD_double;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;
import static java.lang.constant.ConstantDescs.CLASS_INIT_NAME;
import static java.lang.constant.ConstantDescs.DEFAULT_NAME;
import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;

import io.github.panampi.tool.CallObserver;
import io.github.panampi.tool.NativeFunction;
import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;

/**
 * Writes the two ends of a {@link ToolSplice} as one hidden class. Combining method handles would do the same, but the JVM
 * makes and compiles a class for each step of that, which costs a short job more than all its calls do.
 *
 * {@snippet :
 * static int enter(int a, long b) {
 *     return (int) FRAME.begin().put(0, a).put(1, b).run().get(2);
 * }
 *
 * public void call(MethodHandle function, CallFrame frame) {
 *     frame.put(2, (int) function.invokeExact((int) frame.get(0), frame.get(1)));
 * }
 * }
 */
final class SpliceClass {
    private static final ClassDesc SELF = ClassDesc.of(SpliceClass.class.getPackageName(), "Splice");
    private static final ClassDesc SPLICE = of(ToolSplice.class);
    private static final ClassDesc EXIT = of(ToolSplice.Exit.class);
    private static final ClassDesc SITE = of(WrappedFunction.class);
    private static final ClassDesc FRAME = of(CallFrame.class);
    private static final ClassDesc OBSERVER = of(CallObserver.class);
    private static final ClassDesc FUNCTION = of(NativeFunction.class);

    /** How a frame holds a value: the end of its methods' names, and the type that they take. */
    private record Slot(String suffix, ClassDesc type) {
        static final Slot WHOLE = new Slot("", CD_long);
        static final Slot REAL = new Slot("Real", CD_double);
        static final Slot SEGMENT = new Slot("Segment", of(MemorySegment.class));

        static Slot holding(TypeKind kind) {
            return kind == TypeKind.REFERENCE
                    ? SEGMENT
                    : kind == TypeKind.FLOAT || kind == TypeKind.DOUBLE ? REAL : WHOLE;
        }
    }

    private final MethodTypeDesc type;
    private final int arity;
    private final TypeKind result;

    /** Whether the only tool is an observer, for which a call can go to the library before it goes into the frame. */
    private final boolean observed;

    private SpliceClass(ToolSplice splice) {
        type = splice.target.type().describeConstable().orElseThrow();
        arity = splice.arity;
        result = TypeKind.from(type.returnType());
        observed = splice.site.observer != null && splice.site.decodesOnDemand;
    }

    /** Gives a splice its exit, and returns its entry. */
    static MethodHandle define(ToolSplice splice) {
        byte[] bytes = ClassFile.of().build(SELF, new SpliceClass(splice)::write);
        try {
            MethodHandles.Lookup made = MethodHandles.lookup().defineHiddenClassWithClassData(bytes, splice, true);
            return made.findStatic(made.lookupClass(), "enter", splice.target.type());
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(splice.site.function.name(), e);
        }
    }

    private static ClassDesc of(Class<?> type) {
        return ClassDesc.ofDescriptor(type.descriptorString());
    }

    private void write(ClassBuilder splice) {
        int constant = ACC_STATIC | ACC_FINAL;
        splice.withInterfaceSymbols(EXIT)
                .withField("FRAME", FRAME, constant)
                .withMethodBody(CLASS_INIT_NAME, MTD_void, ACC_STATIC, this::initialize)
                .withMethodBody(
                        INIT_NAME,
                        MTD_void,
                        0,
                        code -> code.aload(0)
                                .invokespecial(CD_Object, INIT_NAME, MTD_void)
                                .return_())
                .withMethodBody("enter", type, ACC_STATIC, this::enter)
                .withMethodBody("call", MethodTypeDesc.of(CD_void, CD_MethodHandle, FRAME), ACC_PUBLIC, this::exit);
        if (observed) {
            splice.withField("TARGET", CD_MethodHandle, constant)
                    .withField("OBSERVER", OBSERVER, constant)
                    .withField("FUNCTION", FUNCTION, constant);
        }
    }

    /** Takes the constants from the splice, which is the class's data. */
    private void initialize(CodeBuilder code) {
        int splice = code.allocateLocal(TypeKind.REFERENCE);
        code.invokestatic(CD_MethodHandles, "lookup", MethodTypeDesc.of(CD_MethodHandles_Lookup))
                .ldc(DEFAULT_NAME)
                .ldc(SPLICE)
                .invokestatic(
                        CD_MethodHandles,
                        "classData",
                        MethodTypeDesc.of(CD_Object, CD_MethodHandles_Lookup, CD_String, CD_Class))
                .checkcast(SPLICE)
                .astore(splice);
        code.aload(splice).new_(SELF).dup().invokespecial(SELF, INIT_NAME, MTD_void);
        code.putfield(SPLICE, "exit", EXIT);
        code.aload(splice).invokevirtual(SPLICE, "firstFrame", MethodTypeDesc.of(FRAME));
        code.putstatic(SELF, "FRAME", FRAME);
        if (observed) {
            code.aload(splice).getfield(SPLICE, "target", CD_MethodHandle).putstatic(SELF, "TARGET", CD_MethodHandle);
            code.aload(splice).getfield(SPLICE, "site", SITE).dup();
            code.getfield(SITE, "observer", OBSERVER).putstatic(SELF, "OBSERVER", OBSERVER);
            code.getfield(SITE, "function", FUNCTION).putstatic(SELF, "FUNCTION", FUNCTION);
        }
        code.return_();
    }

    private void enter(CodeBuilder code) {
        if (observed) {
            Label inTool = code.newLabel();
            code.invokestatic(of(ToolThread.class), "runsTool", MethodTypeDesc.of(CD_boolean));
            code.ifne(inTool);
            observe(code);
            code.labelBinding(inTool);
        }
        fillFrame(code);
        code.invokevirtual(FRAME, "run", MethodTypeDesc.of(FRAME));
        returnResult(code);
    }

    /** Writes {@code entering(start); r = TARGET(a, b); FRAME.begin().put(0, a).put(1, b).put(2, r).observed(start, end)}. */
    private void observe(CodeBuilder code) {
        int start = storeTime(code);
        code.getstatic(SELF, "OBSERVER", OBSERVER).getstatic(SELF, "FUNCTION", FUNCTION);
        code.lload(start).invokeinterface(OBSERVER, "entering", MethodTypeDesc.of(CD_void, FUNCTION, CD_long));
        code.getstatic(SELF, "TARGET", CD_MethodHandle);
        for (int i = 0; i < arity; i++) {
            code.loadLocal(argument(i), code.parameterSlot(i));
        }
        int returned = invoke(code);
        int end = storeTime(code);
        fillFrame(code);
        put(code, arity, result, returned);
        code.getstatic(SELF, "OBSERVER", OBSERVER).lload(start).lload(end);
        code.invokevirtual(FRAME, "observed", MethodTypeDesc.of(FRAME, OBSERVER, CD_long, CD_long));
        returnResult(code);
    }

    private void exit(CodeBuilder code) {
        int frame = code.parameterSlot(1);
        code.aload(code.parameterSlot(0));
        for (int i = 0; i < arity; i++) {
            get(code.aload(frame), i, argument(i));
        }
        int returned = invoke(code);
        put(code.aload(frame), arity, result, returned);
        code.return_();
    }

    private TypeKind argument(int index) {
        return TypeKind.from(type.parameterType(index));
    }

    private static int storeTime(CodeBuilder code) {
        int local = code.allocateLocal(TypeKind.LONG);
        code.invokestatic(of(System.class), "nanoTime", MethodTypeDesc.of(CD_long));
        code.lstore(local);
        return local;
    }

    /** Calls the handle on the stack, and returns the local variable that has its result, if it has one. */
    private int invoke(CodeBuilder code) {
        code.invokevirtual(CD_MethodHandle, "invokeExact", type);
        int local = code.allocateLocal(result);
        if (result != TypeKind.VOID) {
            code.storeLocal(result, local);
        }
        return local;
    }

    /** Leaves the thread's frame on the stack, with the arguments in it. */
    private void fillFrame(CodeBuilder code) {
        code.getstatic(SELF, "FRAME", FRAME).invokevirtual(FRAME, "begin", MethodTypeDesc.of(FRAME));
        for (int i = 0; i < arity; i++) {
            put(code, i, argument(i), code.parameterSlot(i));
        }
    }

    private void returnResult(CodeBuilder code) {
        if (result != TypeKind.VOID) {
            get(code, arity, result);
        }
        code.return_(result);
    }

    /** Puts a local variable into the frame on the stack, and leaves the frame there. */
    private static void put(CodeBuilder code, int index, TypeKind kind, int local) {
        if (kind != TypeKind.VOID) {
            Slot slot = Slot.holding(kind);
            code.loadConstant(index).loadLocal(kind, local).conversion(kind, TypeKind.from(slot.type));
            code.invokevirtual(FRAME, "put".concat(slot.suffix), MethodTypeDesc.of(FRAME, CD_int, slot.type));
        }
    }

    /** Replaces the frame on the stack with one of its values. */
    private static void get(CodeBuilder code, int index, TypeKind kind) {
        Slot slot = Slot.holding(kind);
        code.loadConstant(index).invokevirtual(FRAME, "get".concat(slot.suffix), MethodTypeDesc.of(slot.type, CD_int));
        code.conversion(TypeKind.from(slot.type), kind);
    }
}
