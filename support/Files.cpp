#include "support/Files.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/raw_ostream.h"

namespace fs = llvm::sys::fs;

std::vector<std::string> isomer::listFiles(const llvm::Twine &directory,
                                           llvm::StringRef suffix) {
  std::vector<std::string> paths;
  std::error_code error;
  for (fs::directory_iterator entry(directory, error), end;
       !error && entry != end; entry.increment(error))
    if (llvm::StringRef(entry->path()).ends_with(suffix))
      paths.push_back(entry->path());
  llvm::sort(paths);
  return paths;
}

std::error_code isomer::writeFile(const llvm::Twine &path,
                                  llvm::StringRef text) {
  std::error_code error;
  llvm::raw_fd_ostream out(path.str(), error);
  if (error)
    return error;
  out << text;
  out.flush();
  error = out.error();
  out.clear_error();
  return error;
}

llvm::Error isomer::replaceFile(const llvm::Twine &path, llvm::StringRef text) {
  // Standard output and devices cannot be replaced.
  bool isFile =
      path.str() != "-" && (!fs::exists(path) || fs::is_regular_file(path));
  std::string draft = path.str();
  if (isFile)
    draft += ".draft-" + std::to_string(llvm::sys::Process::getProcessId());
  std::error_code error = writeFile(draft, text);
  if (isFile && !error)
    error = fs::rename(draft, path);
  if (isFile && error)
    std::ignore = fs::remove(draft);
  return error ? llvm::createFileError(path, error) : llvm::Error::success();
}

llvm::Expected<isomer::FileLock>
isomer::FileLock::take(const llvm::Twine &path) {
  int descriptor = -1;
  if (std::error_code error =
          fs::openFileForWrite(path, descriptor, fs::CD_OpenAlways))
    return llvm::createFileError(path, error);
  FileLock lock;
  lock.file =
      std::make_unique<llvm::raw_fd_ostream>(descriptor, /*shouldClose=*/true);
  if (fs::tryLockFile(descriptor) == std::errc::no_lock_available)
    return llvm::createFileError(
        path, llvm::createStringError("another run is using this directory"));
  return lock;
}

llvm::Error isomer::makeWritableDirectory(const llvm::Twine &path) {
  std::error_code error = llvm::sys::fs::create_directories(path);
  // The dot fails on a file that is in the way.
  if (!error)
    error =
        llvm::sys::fs::access(path + "/.", llvm::sys::fs::AccessMode::Write);
  return error ? llvm::createFileError(path, error) : llvm::Error::success();
}
