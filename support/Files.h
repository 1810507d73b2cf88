// Lists files, and writes whole ones. Unlike `writeToOutput`, these survive a
// full disk.

#ifndef ISOMER_SUPPORT_FILES_H
#define ISOMER_SUPPORT_FILES_H

#include "llvm/Support/Error.h"

namespace isomer {

/// The paths in a directory that end in `suffix`, sorted. None if it is not
/// there.
std::vector<std::string> listFiles(const llvm::Twine &directory,
                                   llvm::StringRef suffix);

/// It makes the directory, and those above it, if need be.
llvm::Error makeWritableDirectory(const llvm::Twine &path);

std::error_code writeFile(const llvm::Twine &path, llvm::StringRef text);
/// Neither a kill nor a full disk leaves half of the text in its place.
llvm::Error replaceFile(const llvm::Twine &path, llvm::StringRef text);

/// Keeps other processes from locking a file, until it ends or its own does.
class FileLock {
public:
  /// It makes the file if need be, and does not wait.
  static llvm::Expected<FileLock> take(const llvm::Twine &path);

private:
  std::unique_ptr<llvm::raw_fd_ostream> file;
};

} // namespace isomer

#endif // ISOMER_SUPPORT_FILES_H
