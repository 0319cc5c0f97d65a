// The system's users and groups.
#include "runtime/posix/posix.h"

#include "runtime/data/vector.h"
#include "runtime/observer.h"

#include <grp.h>
#include <pwd.h>

static value entry_of(size_t count, const value *fields) {
  for (size_t index = 0; index < count; index++)
    if (fields[index] == FAILED) return FAILED;
  return smelt_vector(count, fields);
}

// The manual allows several numbers for "not found".
static value no_entry(void) {
  bool is_absent = errno == ENOENT || errno == ESRCH || errno == EBADF || errno == EPERM;
  return report_error_number(is_absent ? 0 : errno);
}

value smelt_user_entry(value key) {
  observe_input(NULL);
  errno = 0;
  const struct passwd *user =
      is_fixnum(key) ? getpwuid((uid_t)index_value(key)) : getpwnam(object_data(key));
  if (!user) return no_entry();
  value fields[] = {smelt_string_at(user->pw_name),  make_index(user->pw_uid),
                    make_index(user->pw_gid),        smelt_string_at(user->pw_dir),
                    smelt_string_at(user->pw_shell), smelt_string_at(user->pw_gecos)};
  return entry_of(sizeof fields / sizeof(value), fields);
}

value smelt_group_entry(value key) {
  observe_input(NULL);
  errno = 0;
  const struct group *group =
      is_fixnum(key) ? getgrgid((gid_t)index_value(key)) : getgrnam(object_data(key));
  if (!group) return no_entry();
  return entry_of(2, (value[]){smelt_string_at(group->gr_name), make_index(group->gr_gid)});
}
