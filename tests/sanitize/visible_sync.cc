// Shows TSan the synchronisation inside Debian's Abseil and gRPC, which are not instrumented. Each
// function here takes the place of the library's, calls it, and states the order that it promises.

#include <absl/status/status.h>
#include <absl/synchronization/mutex.h>
#include <absl/synchronization/notification.h>
#include <dlfcn.h>
#include <grpc/grpc.h>
#include <grpcpp/client_context.h>
#include <grpcpp/support/server_callback.h>
#include <sanitizer/tsan_interface.h>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

// The library's version of the enclosing function, whose type is given. A method takes `this`
// first.
#define REAL(...)                                                   \
  [](const char* name) {                                            \
    static void* const real = dlsym(RTLD_NEXT, name);               \
    return reinterpret_cast<std::add_pointer_t<__VA_ARGS__>>(real); \
  }(__FUNCDNAME__)

namespace absl {
ABSL_NAMESPACE_BEGIN

using synchronization_internal::KernelTimeout;

void Mutex::Lock() {
  REAL(void(Mutex*))(this);
  __tsan_acquire(this);
}

bool Mutex::TryLock() {
  const bool locked = REAL(bool(Mutex*))(this);
  if (locked) __tsan_acquire(this);
  return locked;
}

void Mutex::Unlock() {
  __tsan_release(this);
  REAL(void(Mutex*))(this);
}

void Mutex::LockWhen(const Condition& cond) {
  Lock();
  Await(cond);
}

// Every Await ends here.
bool Mutex::AwaitCommon(const Condition& cond, KernelTimeout t) {
  // Any thread may test the condition, under the lock, in the midst of locking or unlocking.
  const auto test = [&] {
    __tsan_acquire(this);
    const bool holds = cond.Eval();
    __tsan_release(this);
    return holds;
  };
  const Condition visible(&test);
  __tsan_release(this);
  const bool holds = REAL(bool(Mutex*, const Condition&, KernelTimeout))(this, visible, t);
  __tsan_acquire(this);
  return holds;
}

// Every Wait ends here.
bool CondVar::WaitCommon(Mutex* mutex, KernelTimeout t) {
  __tsan_release(mutex);
  const bool timed_out = REAL(bool(CondVar*, Mutex*, KernelTimeout))(this, mutex, t);
  __tsan_acquire(mutex);
  return timed_out;
}

void Notification::Notify() {
  __tsan_release(&notified_yet_);
  REAL(void(Notification*))(this);
}

void Notification::WaitForNotification() const {
  REAL(void(const Notification*))(this);
  __tsan_acquire(const_cast<std::atomic<bool>*>(&notified_yet_));
}

bool Notification::WaitForNotificationWithTimeout(Duration timeout) const {
  const bool notified = REAL(bool(const Notification*, Duration))(this, timeout);
  if (notified) __tsan_acquire(const_cast<std::atomic<bool>*>(&notified_yet_));
  return notified;
}

// Copies of a status share its text. The count falls here, and the library only frees.
void Status::UnrefNonInlined(uintptr_t rep) {
  auto& count = RepToPointer(rep)->ref;
  if (count.fetch_sub(1, std::memory_order_acq_rel) > 1) return;
  count.store(1, std::memory_order_relaxed);
  REAL(void(uintptr_t))(rep);
}

ABSL_NAMESPACE_END
}  // namespace absl

// An operation starts before its tag comes out of a completion queue. Callbacks are such tags too.

grpc_call_error grpc_call_start_batch(grpc_call* call, const grpc_op* ops, size_t nops, void* tag,
                                      void* reserved) {
  __tsan_release(tag);
  return REAL(decltype(grpc_call_start_batch))(call, ops, nops, tag, reserved);
}

grpc_event grpc_completion_queue_next(grpc_completion_queue* cq, gpr_timespec deadline,
                                      void* reserved) {
  const grpc_event event = REAL(decltype(grpc_completion_queue_next))(cq, deadline, reserved);
  if (event.type == GRPC_OP_COMPLETE) __tsan_acquire(event.tag);
  return event;
}

// Reactions count themselves off in a header, where TSan sees it. The last may be in the library.
void grpc::internal::ServerCallbackCall::ScheduleOnDone(bool inline_ondone) {
  __tsan_acquire(&callbacks_outstanding_);
  REAL(void(ServerCallbackCall*, bool))(this, inline_ondone);
}

// A server is destroyed only after its calls have ended.

static char ended_calls;

void grpc_call_unref(grpc_call* call) {
  __tsan_release(&ended_calls);
  REAL(decltype(grpc_call_unref))(call);
}

void grpc_server_destroy(grpc_server* server) {
  REAL(decltype(grpc_server_destroy))(server);
  __tsan_acquire(&ended_calls);
}

// ~ClientContext. Its share of the channel is given up here, where TSan sees the count fall.
extern "C" void _ZN4grpc13ClientContextD1Ev(grpc::ClientContext* context) {
  const auto channel = std::move(context->channel_);
  REAL(void(grpc::ClientContext*))(context);
}
