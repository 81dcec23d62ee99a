// Lets a program clear its hidden files away before a signal ends it.
#pragma once

#include <atomic>

namespace virga::apps {

/// From now on SIGINT, SIGTERM, SIGHUP and SIGPIPE only set `interrupted`, unless they are ignored.
void catch_signals();
const std::atomic<bool>& interrupted();
/// Dies of the signal that was caught, if one was, so that a shell or a farm sees it.
void yield_to_signal();

}  // namespace virga::apps
